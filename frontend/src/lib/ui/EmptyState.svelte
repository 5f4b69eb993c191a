<!-- What stands in for missing content. Its children are the buttons of the next step. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from './types';

  let { icon: Glyph, title, description, children }: { icon?: Icon; title: string; description?: string; children?: Snippet } = $props();
</script>

<div class="empty">
  {#if Glyph}<span class="mark"><Glyph size={24} strokeWidth={1.75} /></span>{/if}
  <h2>{title}</h2>
  {#if description}<p class="muted">{description}</p>{/if}
  {#if children}<div class="actions">{@render children()}</div>{/if}
</div>

<style>
  .empty { display: flex; flex-direction: column; align-items: center; gap: var(--space-2); padding: var(--space-7) var(--space-5); text-align: center; }
  .mark { display: grid; place-items: center; width: 52px; height: 52px; margin-bottom: var(--space-2); border-radius: var(--radius-large); background: var(--accent-soft); color: var(--accent-text); }
  h2 { font-size: var(--text-lg); }
  p { max-width: 400px; }
  .actions { display: flex; flex-wrap: wrap; justify-content: center; gap: var(--space-2); margin-top: var(--space-3); }
</style>
