<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './types';

  interface Props extends HTMLButtonAttributes {
    icon: Icon;
    /** The accessible name, and the tooltip. */
    label: string;
    size?: 'small' | 'medium';
  }
  let { icon: Glyph, label, size = 'medium', ...rest }: Props = $props();
</script>

<button type="button" aria-label={label} title={label} {...rest} class={[size, rest.class]}>
  <Glyph size={size === 'small' ? 15 : 17} />
</button>

<style>
  button {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  .small { width: 26px; height: 26px; border-radius: var(--radius-small); }
  button:hover:enabled, button[aria-expanded='true'] { background: var(--bg-active); color: var(--text); }
  button:disabled { opacity: 0.35; }
</style>
