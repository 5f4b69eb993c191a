<!-- The whole window, when the home could not be opened. -->
<script lang="ts">
  import { Quit } from '$go/desktop/Shell';
  import type { core } from '$go/models';
  import { Button, Logo, Prose } from '$lib/ui';

  let { failure }: { failure: core.Problem } = $props();
</script>

<main role="alert">
  <Logo size={56} />
  <h1>Hearth could not start</h1>
  <p class="selectable">{failure.message}</p>
  {#if failure.remedy}<p class="selectable muted"><Prose text={failure.remedy} /></p>{/if}
  <div><Button variant="primary" onclick={() => Quit()}>Quit</Button></div>
</main>

<style>
  main { display: flex; flex-direction: column; align-items: center; justify-content: center; gap: var(--space-3); height: 100%; padding: var(--space-5); text-align: center; }
  h1 { font-size: var(--text-xl); }
  p { max-width: 520px; overflow-wrap: anywhere; }
  div { margin-top: var(--space-3); }
</style>
