<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import { settings } from '$lib/settings';
  import ConfirmHost from '$lib/ui/ConfirmHost.svelte';
  import Toasts from '$lib/ui/Toasts.svelte';
  import ChatScreen from '../features/chat/ChatScreen.svelte';
  import DocumentsScreen from '../features/documents/DocumentsScreen.svelte';
  import SourcePanel from '../features/documents/SourcePanel.svelte';
  import Welcome from '../features/models/Welcome.svelte';
  import SettingsScreen from '../features/settings/SettingsScreen.svelte';
  import { layout } from './layout.svelte';
  import Sidebar from './Sidebar.svelte';
  import { applyTheme } from './theme';
  import TopBar from './TopBar.svelte';

  $effect(() => applyTheme(settings.value?.appearance.theme ?? 'system'));
  $effect(() => {
    if (nav.moves) layout.floatingOpen = false;
  });
</script>

{#if settings.value}
  <div class="window">
    <Sidebar />
    <main>
      {#if nav.screen === 'documents'}
        <TopBar /><DocumentsScreen />
      {:else if nav.screen === 'settings'}
        <TopBar /><SettingsScreen />
      {:else if !settings.value.setup.done && !nav.conversation}
        <TopBar /><Welcome />
      {:else}
        <ChatScreen />
      {/if}
    </main>
    {#if nav.source}
      <aside aria-label="Source" class={{ floats: layout.panelFloats }} style:width="{layout.panelWidth}px">
        <SourcePanel source={nav.source} onclose={() => nav.showSource(undefined)} />
      </aside>
    {/if}
  </div>
{/if}
<ConfirmHost />
<Toasts />

<style>
  .window { display: flex; height: 100%; }
  main { position: relative; display: flex; flex: 1; flex-direction: column; min-width: 0; }
  aside { display: flex; flex: none; flex-direction: column; min-height: 0; border-left: 1px solid var(--border); outline: none; background: var(--bg-raised); }
  .floats { position: fixed; z-index: 15; inset: 0 0 0 auto; min-width: min(100vw, 420px); box-shadow: var(--shadow-large); }
</style>
