<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Cloud from '@lucide/svelte/icons/cloud';
  import Cpu from '@lucide/svelte/icons/cpu';
  import Laptop from '@lucide/svelte/icons/laptop';
  import Server from '@lucide/svelte/icons/server';
  import { DropdownMenu } from 'bits-ui';
  import { chat, choices } from '../state/chat.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const all = $derived(choices.value?.models ?? []);
  const name = $derived(chat.model?.name ?? (all.length > 0 ? 'Choose a model' : 'No model'));

  function closed(event: Event): void {
    event.preventDefault();
    onclose();
  }
</script>

<DropdownMenu.Root bind:open={chat.pickingModel}>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}
      <button {...props} class="chooser" aria-label="Model: {name}"><span class="truncate">{name}</span><ChevronDown size={14} /></button>
    {/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="popover" side="top" align="end" sideOffset={6} collisionPadding={8} onCloseAutoFocus={closed}>
      {#each all as choice, index (choice.ref)}
        {#if choice.group !== all[index - 1]?.group}
          <p class="popover-heading">{choice.group}{choice.remote ? ' · leaves this computer' : ''}</p>
        {/if}
        <DropdownMenu.Item class="popover-item" textValue={choice.name} aria-current={choice === chat.model} onSelect={() => chat.useModel(choice.ref)}>
          {#if choice.remote}<Cloud size={15} />{:else}<Laptop size={15} />{/if}
          <span class="name truncate">{choice.name}</span>
          {#if choice === chat.model}<Check size={15} />{/if}
        </DropdownMenu.Item>
      {/each}
      {#if all.length > 0}<DropdownMenu.Separator class="popover-separator" />{/if}
      <DropdownMenu.Item class="popover-item" onSelect={() => nav.openSettings('models')}><Cpu size={15} />Get a model…</DropdownMenu.Item>
      <DropdownMenu.Item class="popover-item" onSelect={() => nav.openSettings('servers')}><Server size={15} />Add a server…</DropdownMenu.Item>
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  .name { flex: 1; min-width: 160px; }
</style>
