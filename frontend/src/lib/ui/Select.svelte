<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { Select } from 'bits-ui';

  interface Props {
    /** The accessible name. */
    label: string;
    value: string;
    options: { value: string; label: string }[];
    placeholder?: string;
    disabled?: boolean;
    onchange?: (value: string) => void;
  }
  let { label, value = $bindable(), options, placeholder = 'Choose…', disabled, onchange }: Props = $props();
</script>

<Select.Root type="single" items={options} {disabled} bind:value onValueChange={onchange}>
  <Select.Trigger aria-label={label}>
    {#snippet child({ props })}
      <button {...props}>
        <span class="truncate">{options.find((option) => option.value === value)?.label ?? placeholder}</span>
        <ChevronDown size={15} />
      </button>
    {/snippet}
  </Select.Trigger>
  <Select.Portal>
    <Select.Content class="popover" sideOffset={4} align="end">
      {#each options as option (option.value)}
        <Select.Item class="popover-item" value={option.value} label={option.label}>
          <span class="truncate">{option.label}</span>
          {#if option.value === value}<Check size={15} />{/if}
        </Select.Item>
      {/each}
    </Select.Content>
  </Select.Portal>
</Select.Root>

<style>
  button {
    display: inline-flex;
    align-items: center;
    gap: var(--space-2);
    min-width: 140px;
    max-width: 100%;
    height: 34px;
    padding: 0 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--bg-raised);
  }
  button:disabled { opacity: 0.55; }
  span { flex: 1; }
</style>
