<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon, Tone } from './types';

  let { tone = 'neutral', icon: Glyph, title, children }: { tone?: Tone; icon?: Icon; title?: string; children: Snippet } = $props();
</script>

<span class={tone} {title}>{#if Glyph}<Glyph size={13} />{/if}{@render children()}</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 5px;
    padding: 2px var(--space-2);
    border-radius: 99px;
    background: var(--bg-hover);
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 500;
    white-space: nowrap;
  }
  .accent { background: var(--accent-soft); color: var(--accent-text); }
  .ok { background: var(--ok-soft); color: var(--ok); }
  .warning { background: var(--warning-soft); color: var(--warning); }
  .danger { background: var(--danger-soft); color: var(--danger); }
</style>
