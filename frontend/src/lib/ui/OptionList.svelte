<!-- A list that is steered from a text field, which keeps the focus and passes its keys to press(). -->
<script module lang="ts">
  import type { Action } from './types';

  export interface Option extends Action {
    /** Stands at the right. */
    hint?: string;
    /** A second line. */
    detail?: string;
    group?: string;
  }
</script>

<script lang="ts">
  interface Props {
    label: string;
    options: Option[];
    onpick: (option: Option) => void;
    /** The id for the field's aria-activedescendant. */
    activeOption?: string;
  }
  let { label, options, onpick, activeOption = $bindable() }: Props = $props();
  const id = $props.id();
  // It goes back to the top when the list changes, but not when the same list is loaded again.
  const labels = $derived(options.map((option) => option.label).join('\n'));
  let active = $derived(labels ? 0 : -1);

  export function press(event: KeyboardEvent): void {
    const option = options[active];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!option || !(step || event.key === 'Enter')) return;
    event.preventDefault();
    if (!step) return onpick(option);
    active = (active + step + options.length) % options.length;
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }

  $effect(() => {
    activeOption = `${id}-${active}`;
    return () => (activeOption = undefined);
  });
</script>

<div role="listbox" aria-label={label}>
  {#each options as option, index (index)}
    {#if option.group !== options[index - 1]?.group}<p class="popover-heading" aria-hidden="true">{option.group}</p>{/if}
    <button
      id="{id}-{index}"
      class="popover-item"
      role="option"
      tabindex="-1"
      aria-selected={index === active}
      data-highlighted={index === active || undefined}
      onpointermove={() => (active = index)}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => onpick(option)}
    >
      {#if option.icon}<option.icon size={15} />{/if}
      <span class="text">
        <span class="truncate">{option.label}</span>
        {#if option.detail}<span class="truncate muted small">{option.detail}</span>{/if}
      </span>
      {#if option.hint}<span class="hint truncate">{option.hint}</span>{/if}
    </button>
  {/each}
</div>

<style>
  button { scroll-margin: var(--space-6); }
  .text { display: flex; flex: 1; flex-direction: column; min-width: 0; }
  .hint { max-width: 40%; color: var(--text-faint); font-size: var(--text-xs); }
</style>
