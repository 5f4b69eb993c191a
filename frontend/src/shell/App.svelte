<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import { settings } from '$lib/settings';
  import ConfirmHost from '$lib/ui/ConfirmHost.svelte';
  import Toasts from '$lib/ui/Toasts.svelte';
  import { EventsOn } from '$runtime';
  import ActivityScreen from '../features/activity/ActivityScreen.svelte';
  import DiffPanel from '../features/changes/DiffPanel.svelte';
  import ChatScreen from '../features/chat/ChatScreen.svelte';
  import { chat } from '../features/chat/state/chat.svelte';
  import { renaming } from '../features/conversations/conversations.svelte';
  import RenameDialog from '../features/conversations/RenameDialog.svelte';
  import DocumentsScreen from '../features/documents/DocumentsScreen.svelte';
  import SourcePanel from '../features/documents/SourcePanel.svelte';
  import Welcome from '../features/models/Welcome.svelte';
  import SettingsScreen from '../features/settings/SettingsScreen.svelte';
  import DropOverlay from './DropOverlay.svelte';
  import { pressKey } from './keys';
  import { layout } from './layout.svelte';
  import Notices from './Notices.svelte';
  import Palette from './Palette.svelte';
  import Sidebar from './Sidebar.svelte';
  import SidePanel from './SidePanel.svelte';
  import { applyTheme } from './theme';
  import TopBar from './TopBar.svelte';

  chat.follow();
  $effect(() => applyTheme(settings.value?.appearance.theme ?? 'system'));
  $effect(() => EventsOn('new-chat', () => nav.newChat()));
  $effect(() => {
    if (nav.moves) layout.floatingOpen = false;
  });
</script>

<svelte:window onkeydowncapture={pressKey} />

{#if settings.value}
  <div class="window">
    <Sidebar />
    <main>
      <Notices />
      {#if layout.showsChat}
        <ChatScreen />
      {:else}
        <TopBar />
        {#if nav.screen === 'documents'}<DocumentsScreen />
        {:else if nav.screen === 'activity'}<ActivityScreen />
        {:else if nav.screen === 'settings'}<SettingsScreen />
        {:else}<Welcome />{/if}
      {/if}
    </main>
    {#if nav.source}
      <SidePanel label="Source"><SourcePanel source={nav.source} /></SidePanel>
    {:else if nav.change}
      <SidePanel label="Change"><DiffPanel change={nav.change} /></SidePanel>
    {/if}
  </div>
{/if}
{#if layout.paletteOpen}<Palette onclose={() => (layout.paletteOpen = false)} />{/if}
{#if renaming.conversation}<RenameDialog conversation={renaming.conversation} onclose={() => (renaming.conversation = undefined)} />{/if}
<DropOverlay />
<ConfirmHost />
<Toasts />

<style>
  .window { display: flex; height: 100%; }
  main { position: relative; display: flex; flex: 1; flex-direction: column; min-width: 0; }
</style>
