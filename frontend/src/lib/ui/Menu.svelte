<!-- A button that opens a list of actions. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { DropdownMenu } from 'bits-ui';
  import IconButton from './IconButton.svelte';
  import type { Action, Icon } from './types';

  interface Props {
    label: string;
    items: (Action | 'separator')[];
    icon?: Icon;
    size?: 'small' | 'medium';
    open?: boolean;
  }
  let { label, items, icon = Ellipsis, size, open = $bindable(false) }: Props = $props();
</script>

<DropdownMenu.Root bind:open>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}<IconButton {...props} {icon} {label} {size} />{/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="popover" sideOffset={4} align="end" collisionPadding={8}>
      {#each items as item, index (index)}
        {#if item === 'separator'}
          <DropdownMenu.Separator class="popover-separator" />
        {:else}
          <DropdownMenu.Item class={['popover-item', { danger: item.danger }]} disabled={item.disabled} onSelect={() => item.run()}>
            {#if item.icon}<item.icon size={15} />{/if}{item.label}
          </DropdownMenu.Item>
        {/if}
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
