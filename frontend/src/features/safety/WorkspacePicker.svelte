<!-- The folder where the open conversation works. -->
<script lang="ts">
  import { PickFolder, ShowInFolder } from '$go/desktop/Shell';
  import { SetWorkspace } from '$go/service/Chats';
  import { CheckFolder } from '$go/service/Safety';
  import { attempt } from '$lib/backend';
  import { fileName } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { settings } from '$lib/settings';
  import Check from '@lucide/svelte/icons/check';
  import Eye from '@lucide/svelte/icons/eye';
  import Folder from '@lucide/svelte/icons/folder';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import FolderSearch from '@lucide/svelte/icons/folder-search';
  import { DropdownMenu } from 'bits-ui';
  import { chat } from '../chat/state/chat.svelte';
  import { conversations } from '../conversations/conversations.svelte';
  import { places } from './places';

  const RECENT = 6;
  const current = $derived(chat.conversation?.setup.workspace ?? (chat.workspace || places.value?.workspace) ?? '');
  const offered = $derived(
    [places.value?.workspace, ...(places.value?.folders ?? []), current, ...(conversations.value ?? []).slice(0, RECENT).map(({ setup }) => setup.workspace)].filter(
      (folder, index, all): folder is string => !!folder && all.indexOf(folder) === index,
    ),
  );

  function use(pick: () => Promise<string>): void {
    const id = nav.conversation;
    void attempt(async () => {
      const folder = await pick();
      if (!folder) return;
      if (id) await SetWorkspace(id, folder);
      else chat.workspace = folder === places.value?.workspace ? '' : await CheckFolder(folder);
    });
  }
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}
      <button {...props} class="chooser" aria-label="Workspace: {fileName(current)}" title="Hearth works in {current}">
        <Folder size={15} /><span class="truncate">{fileName(current)}</span>
      </button>
    {/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="popover" side="top" align="start" sideOffset={6} collisionPadding={8}>
      <p class="popover-heading">The workspace: where Hearth reads freely and runs commands</p>
      {#each offered as folder (folder)}
        <DropdownMenu.Item class="popover-item" textValue={fileName(folder)} aria-current={folder === current} onSelect={() => use(() => Promise.resolve(folder))}>
          <Folder size={15} />
          <div class="name"><p class="truncate">{fileName(folder)}</p><p class="truncate muted">{folder}</p></div>
          {#if folder === current}<Check size={15} />{/if}
        </DropdownMenu.Item>
      {/each}
      <DropdownMenu.Separator class="popover-separator" />
      <DropdownMenu.Item class="popover-item" onSelect={() => use(() => PickFolder('Choose the workspace'))}><FolderSearch size={15} />Choose another folder…</DropdownMenu.Item>
      {#if chat.conversation}
        <DropdownMenu.Item class="popover-item" onSelect={() => attempt(() => ShowInFolder(current))}><FolderOpen size={15} />Show in folder</DropdownMenu.Item>
      {/if}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
{#if settings.value?.safety.read_only}
  <button class="chooser" title="Hearth changes nothing. Click to see the setting." onclick={() => nav.openSettings('safety')}><Eye size={15} />Read-only</button>
{/if}

<style>
  .name { flex: 1; min-width: 0; }
  .name .muted { font-size: var(--text-xs); }
</style>
