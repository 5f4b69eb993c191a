<script lang="ts">
  import type { core } from '$go/models';
  import { sourceLabel } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { FileActions } from '$lib/ui';

  let { sources }: { sources: core.Source[] } = $props();
</script>

<ul>
  {#each sources as source, index (index)}
    <li>
      <button title={source.path} onclick={() => nav.showSource(source)}>
        <span class="citation">{source.number}</span>
        <span class="name truncate">{sourceLabel(source)}</span>
        <span class="text truncate">{source.text.slice(0, 160)}</span>
      </button>
      <FileActions path={source.path} />
    </li>
  {/each}
</ul>

<style>
  ul { margin: 0; padding: 0; list-style: none; }
  li, button { display: flex; align-items: center; gap: var(--space-2); min-width: 0; }
  button { flex: 1; height: 28px; border-radius: var(--radius-small); }
  .name { color: var(--text); }
  button:hover .name { text-decoration: underline; }
  .text { flex: 1; color: var(--text-faint); }
</style>
