<!-- The sidebar's edge: drag it, use the arrow keys, or double-click for the usual width. -->
<script lang="ts">
  import { setSetting } from '$lib/settings';
  import { layout, SIDEBAR } from './layout.svelte';

  let held = $state(false);

  function grab(event: PointerEvent & { currentTarget: HTMLElement }): void {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    held = true;
  }

  function keep(width: number): void {
    held = false;
    layout.dragged = width;
    void setSetting('appearance.sidebar_width', Math.round(layout.sidebarWidth));
  }

  function step(event: KeyboardEvent): void {
    const now = layout.sidebarWidth;
    const width = { ArrowLeft: now - 16, ArrowRight: now + 16, Home: SIDEBAR.least, End: SIDEBAR.most }[event.key];
    if (width) keep(width);
  }
</script>

<div
  role="slider"
  tabindex="0"
  aria-label="Sidebar width"
  aria-valuemin={SIDEBAR.least}
  aria-valuemax={SIDEBAR.most}
  aria-valuenow={layout.sidebarWidth}
  class={{ held }}
  onpointerdown={grab}
  onpointermove={(event) => held && (layout.dragged = event.clientX)}
  onlostpointercapture={() => keep(layout.sidebarWidth)}
  ondblclick={() => keep(SIDEBAR.usual)}
  onkeydown={step}
></div>

<style>
  div { position: absolute; z-index: 2; inset: 0 -4px 0 auto; width: 8px; outline: none; cursor: col-resize; }
  div:hover, div:focus-visible, .held { background: linear-gradient(var(--accent), var(--accent)) center / 2px 100% no-repeat; }
</style>
