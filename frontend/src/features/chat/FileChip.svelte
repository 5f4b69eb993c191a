<!-- A file with Open and Show in folder. With a source it opens that passage; children add buttons. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { fileName, pageLabel, sourceLabel } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { FileActions } from '$lib/ui';
  import FileText from '@lucide/svelte/icons/file-text';
  import type { Snippet } from 'svelte';

  let { path, source, children }: { path: string; source?: core.Source; children?: Snippet } = $props();
</script>

<span class={['chip', { shown: source && source.number === nav.source?.number }]}>
  {#if source}
    <button class="name" title={path} aria-label={sourceLabel(source)} onclick={() => nav.showSource(source)}>
      <span class="citation">{source.number}</span><span class="truncate">{fileName(path)}</span><span class="muted">{pageLabel(source)}</span>
    </button>
  {:else}
    <span class="name" title={path}><FileText size={15} /><span class="truncate">{fileName(path)}</span></span>
  {/if}
  <FileActions {path} />
  {@render children?.()}
</span>

<style>
  .chip { display: inline-flex; align-items: center; max-width: min(100%, 380px); padding: 2px; border: 1px solid var(--border); border-radius: var(--radius); background: var(--bg-raised); font-size: var(--text-sm); }
  .shown { border-color: var(--accent); }
  .name { display: flex; align-items: center; gap: 6px; min-width: 0; height: 26px; padding: 0 6px 0 var(--space-1); border-radius: var(--radius-small); color: var(--text); white-space: nowrap; }
  .name > :global(svg) { color: var(--accent-text); }
  button.name:hover { background: var(--bg-hover); }
</style>
