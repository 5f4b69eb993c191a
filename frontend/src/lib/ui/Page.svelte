<!-- A whole screen or Settings section: it scrolls, and keeps a title and its children in the reading column. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, description, actions, children }: { title: string; description?: string; actions?: Snippet; children?: Snippet } = $props();
</script>

<div class="page">
  <div class="column">
    <header>
      <div class="heading">
        <h1>{title}</h1>
        {#if description}<p class="muted">{description}</p>{/if}
      </div>
      {#if actions}<div class="actions">{@render actions()}</div>{/if}
    </header>
    {@render children?.()}
  </div>
</div>

<style>
  .page { position: relative; flex: 1; min-width: 0; min-height: 0; padding: var(--space-5) var(--space-5) var(--space-7); overflow-y: scroll; }
  .column { display: flex; flex-direction: column; gap: var(--space-5); max-width: var(--column); margin: 0 auto; }
  header { display: flex; flex-wrap: wrap; align-items: flex-start; gap: var(--space-3) var(--space-4); }
  .heading { flex: 1 1 260px; }
  h1 { font-size: var(--text-xl); letter-spacing: -0.015em; }
  .actions { display: flex; flex-wrap: wrap; gap: var(--space-2); }
</style>
