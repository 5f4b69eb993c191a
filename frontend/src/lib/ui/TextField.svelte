<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import Remedy from './Remedy.svelte';
  import type { Icon } from './types';

  interface Props extends Omit<HTMLInputAttributes, 'value'> {
    label: string;
    /** Keeps the label for screen readers alone. */
    hideLabel?: boolean;
    value?: string;
    hint?: string;
    error?: string;
    icon?: Icon;
  }
  let { label, hideLabel = false, value = $bindable(''), hint, error, icon: Glyph, ...rest }: Props = $props();
  const id = $props.id();
</script>

<div class="field">
  <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  <div class={['box', { invalid: error }]}>
    {#if Glyph}<Glyph size={15} />{/if}
    <input {id} autocomplete="off" spellcheck="false" aria-invalid={!!error} aria-describedby="{id}-note" {...rest} bind:value />
  </div>
  {#if error || hint}<p id="{id}-note" class={{ error }}>{#if error}<Remedy text={error} />{:else}{hint}{/if}</p>{/if}
</div>

<style>
  .field { display: flex; flex-direction: column; gap: var(--space-1); min-width: 0; }
  label { font-size: var(--text-sm); font-weight: 500; }
  .box {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    height: 34px;
    padding: 0 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--bg-raised);
    color: var(--text-faint);
  }
  .box:focus-within { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
  .invalid { border-color: var(--danger); }
  input { width: 100%; min-width: 0; height: 100%; padding: 0; border: 0; outline: none; background: none; color: var(--text); appearance: none; }
  p { color: var(--text-muted); font-size: var(--text-xs); }
  .error { color: var(--danger); }
</style>
