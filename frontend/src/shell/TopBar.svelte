<!-- The line above a screen. It holds the way back to a hidden sidebar. -->
<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import { IconButton } from '$lib/ui';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import type { Snippet } from 'svelte';
  import { layout } from './layout.svelte';

  let { children }: { children?: Snippet } = $props();
  const hidden = $derived(layout.sidebarFloats || layout.collapsed);
</script>

<header class={{ bare: !children && !hidden }}>
  {#if hidden}
    <div>
      <IconButton icon={PanelLeft} label="Show the sidebar" onclick={() => layout.toggleSidebar()} />
      <IconButton icon={SquarePen} label="New chat" onclick={() => nav.newChat()} />
    </div>
  {/if}
  {@render children?.()}
</header>

<style>
  header { display: flex; flex: none; align-items: center; gap: var(--space-2); height: var(--bar); padding: 0 var(--space-3); }
  .bare { height: var(--space-3); }
  div { display: flex; }
</style>
