<!-- A file or folder in a list: its name, a line of detail, and its children at the right. -->
<script lang="ts">
  import { fileName, folderOf } from '$lib/format';
  import type { Icon } from '$lib/ui';
  import type { Snippet } from 'svelte';

  interface Props {
    path: string;
    icon: Icon;
    detail: string;
    failed?: boolean;
    below?: Snippet;
    children: Snippet;
  }
  let { path, icon: Glyph, detail, failed = false, below, children }: Props = $props();
</script>

<div class="row">
  <span class={['mark', { failed }]}><Glyph size={18} strokeWidth={1.75} /></span>
  <div class="text" title={path}>
    <p class="name truncate">{fileName(path)}</p>
    <p class="muted small truncate">{[detail, `in ${fileName(folderOf(path))}`].filter(Boolean).join(' · ')}</p>
  </div>
  <div class="controls">{@render children()}</div>
  {#if below}<div class="below">{@render below()}</div>{/if}
</div>

<style>
  .row { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; align-items: center; gap: 0 var(--space-3); padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4); }
  .mark { display: flex; color: var(--text-muted); }
  .failed { color: var(--danger); }
  .name { font-weight: 500; }
  .controls { display: flex; align-items: center; }
  .below { grid-column: 2 / -1; }
</style>
