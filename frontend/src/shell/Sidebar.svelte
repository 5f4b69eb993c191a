<script lang="ts">
  import { shortcut } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { IconButton, Logo, type Icon } from '$lib/ui';
  import Files from '@lucide/svelte/icons/files';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import Search from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import SquarePen from '@lucide/svelte/icons/square-pen';
  import KillSwitch from '../features/activity/KillSwitch.svelte';
  import ConversationList from '../features/conversations/ConversationList.svelte';
  import IndexingStatus from '../features/documents/IndexingStatus.svelte';
  import InstallStatus from '../features/models/InstallStatus.svelte';
  import { layout } from './layout.svelte';
  import SidebarHandle from './SidebarHandle.svelte';
</script>

{#snippet link(Glyph: Icon, label: string, current: boolean, go: () => void, key?: string)}
  <button class="link" aria-current={current ? 'page' : undefined} onclick={go}>
    <Glyph size={16} /><span>{label}</span>{#if key}<small aria-hidden="true">{shortcut(key)}</small>{/if}
  </button>
{/snippet}

{#if layout.sidebarFloats && layout.sidebarShown}
  <button class="behind" tabindex="-1" aria-label="Hide the sidebar" onclick={() => layout.toggleSidebar()}></button>
{/if}
<nav aria-label="Sidebar" class={{ floats: layout.sidebarFloats }} hidden={!layout.sidebarShown} style:width="{layout.sidebarWidth}px">
  <header>
    <Logo size={24} /><strong>Hearth</strong>
    <IconButton icon={PanelLeft} label="Hide the sidebar" onclick={() => layout.toggleSidebar()} />
  </header>
  <div class="group">
    {@render link(SquarePen, 'New chat', nav.screen === 'chat' && !nav.conversation, () => nav.newChat(), 'N')}
    {@render link(Search, 'Search', false, () => (layout.paletteOpen = true), 'K')}
    {@render link(Files, 'Documents', nav.screen === 'documents', () => nav.go('documents'))}
    {@render link(ScrollText, 'Activity', nav.screen === 'activity', () => nav.go('activity'))}
  </div>
  <ConversationList />
  <footer class="group">
    <div class="status"><InstallStatus /><IndexingStatus /><KillSwitch /></div>
    {@render link(Settings, 'Settings', nav.screen === 'settings', () => nav.openSettings(), ',')}
  </footer>
  {#if !layout.sidebarFloats}<SidebarHandle />{/if}
</nav>

<style>
  nav { position: relative; display: flex; flex: none; flex-direction: column; border-right: 1px solid var(--border); background: var(--bg-sidebar); }
  nav[hidden] { display: none; }
  .floats { position: fixed; z-index: 21; inset: 0 auto 0 0; box-shadow: var(--shadow-large); }
  .behind { position: fixed; z-index: 20; inset: 0; width: 100%; background: var(--bg-scrim); cursor: default; }
  header { display: flex; flex: none; align-items: center; gap: var(--space-2); height: var(--bar); padding: 0 var(--space-2) 0 14px; }
  strong { flex: 1; font-size: var(--text-read); letter-spacing: -0.01em; }
  .group { display: flex; flex-direction: column; gap: 1px; padding: var(--space-1) var(--space-2) var(--space-2); }
  footer.group { padding-top: var(--space-2); border-top: 1px solid var(--border); }
  .status { display: flex; flex-direction: column; gap: var(--space-2); }
  .status:has(:global(*)) { margin-bottom: var(--space-1); }
  .link { display: flex; align-items: center; gap: 10px; height: 34px; padding: 0 10px; border-radius: var(--radius); }
  .link :global(svg) { color: var(--text-muted); }
  .link span { flex: 1; }
  .link small { color: var(--text-faint); font-size: var(--text-xs); opacity: 0; }
  .link:hover { background: var(--bg-hover); }
  .link:hover small, .link:focus-visible small { opacity: 1; }
  .link[aria-current] { background: var(--bg-active); }
</style>
