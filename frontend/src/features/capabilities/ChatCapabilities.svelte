<!-- The composer's switches, for one conversation. Before its first message they are kept in toolsOff. -->
<script lang="ts">
  import { SetToolsOff } from '$go/service/Chats';
  import { attempt } from '$lib/backend';
  import { nav } from '$lib/navigation.svelte';
  import { IconButton, Switch } from '$lib/ui';
  import Blocks from '@lucide/svelte/icons/blocks';
  import Settings from '@lucide/svelte/icons/settings';
  import { Popover } from 'bits-ui';
  import { conversations } from '../conversations/conversations.svelte';
  import { categories, obstacle } from './categories';

  let { conversation, toolsOff = $bindable() }: { conversation: string; toolsOff: string[] } = $props();
  const off = $derived(conversation ? (conversations.value?.find(({ id }) => id === conversation)?.setup.toolsOff ?? []) : toolsOff);

  async function set(name: string, on: boolean): Promise<void> {
    const changed = on ? off.filter((other) => other !== name) : [...off, name];
    if (conversation) await attempt(() => SetToolsOff(conversation, changed));
    else toolsOff = changed;
  }
</script>

<Popover.Root>
  <Popover.Trigger>
    {#snippet child({ props })}
      <span class={{ changed: off.length > 0 }}><IconButton {...props} icon={Blocks} label="Capabilities in this conversation" /></span>
    {/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content class="popover" role="dialog" aria-label="Capabilities" side="top" align="start" sideOffset={6} collisionPadding={8}>
      <p class="popover-heading">In this conversation</p>
      {#each categories.value?.filter(({ fixed }) => !fixed) ?? [] as category (category.name)}
        {const blocked = $derived(category.on ? obstacle(category) : 'Switched off in Settings.')}
        <div class="category">
          <p>{category.name}<small class="muted">{blocked || category.purpose}</small></p>
          <Switch label={category.name} checked={!blocked && !off.includes(category.name)} disabled={!!blocked} onchange={(on) => set(category.name, on)} />
        </div>
      {/each}
      <div class="popover-separator"></div>
      <button class="popover-item" onclick={() => nav.openSettings('capabilities')}><Settings size={15} />For all conversations…</button>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  span { position: relative; display: flex; }
  .changed::after { position: absolute; top: 4px; right: 4px; width: 6px; height: 6px; border-radius: 50%; background: var(--accent); content: ''; }
  .category { display: flex; align-items: center; justify-content: space-between; gap: var(--space-4); padding: 6px var(--space-2); }
  small { display: block; font-size: var(--text-xs); }
  button:hover, button:focus-visible { background: var(--bg-active); }
</style>
