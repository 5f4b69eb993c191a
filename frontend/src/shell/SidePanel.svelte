<!-- The panel beside the main area. It takes the focus, and gives it back when it closes. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { layout } from './layout.svelte';

  let { label, children }: { label: string; children: Snippet } = $props();

  const borrowFocus: Attachment<HTMLElement> = (node) => {
    const before = document.activeElement;
    node.focus({ preventScroll: true });
    return () => before instanceof HTMLElement && document.activeElement === document.body && before.focus({ preventScroll: true });
  };
</script>

<aside aria-label={label} tabindex="-1" class={{ floats: layout.panelFloats }} style:width="{layout.panelWidth}px" {@attach borrowFocus}>
  {@render children()}
</aside>

<style>
  aside { display: flex; flex: none; flex-direction: column; min-height: 0; border-left: 1px solid var(--border); outline: none; background: var(--bg-raised); }
  .floats { position: fixed; z-index: 15; inset: 0 0 0 auto; min-width: min(100vw, 420px); box-shadow: var(--shadow-large); }
</style>
