<!-- One line of a Section: a title at the left, its children at the right, and `below` under both. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Remedy from './Remedy.svelte';
  import type { Icon } from './types';

  interface Props {
    title: string;
    description?: string;
    remedy?: string;
    icon?: Icon;
    /** Stands beside the title. */
    badge?: Snippet;
    below?: Snippet;
    children?: Snippet;
  }
  let { title, description, remedy, icon: Glyph, badge, below, children }: Props = $props();
</script>

<div class="row">
  <div class="line">
    {#if Glyph}<span class="mark"><Glyph size={18} strokeWidth={1.75} /></span>{/if}
    <div class="text">
      <p class="title">{title}{@render badge?.()}</p>
      {#if description}<p class="muted small selectable">{description}</p>{/if}
      {#if remedy}<p class="muted small selectable"><Remedy text={remedy} /></p>{/if}
    </div>
    {#if children}<div class="controls">{@render children()}</div>{/if}
  </div>
  {@render below?.()}
</div>

<style>
  .row { display: flex; flex-direction: column; gap: var(--space-3); padding: var(--space-3) var(--space-4); }
  .line { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2) var(--space-3); }
  .mark { display: flex; color: var(--text-muted); }
  .text { flex: 1 1 180px; min-width: 0; overflow-wrap: anywhere; }
  .title { display: flex; flex-wrap: wrap; align-items: center; gap: 0 var(--space-2); font-weight: 500; }
  .controls { display: flex; align-items: center; gap: var(--space-2); max-width: 100%; }
</style>
