<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Spinner from './Spinner.svelte';
  import type { Icon } from './types';

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
    size?: 'small' | 'medium' | 'large';
    icon?: Icon;
    /** Shows a spinner, and takes no clicks. */
    busy?: boolean;
  }
  let { variant = 'secondary', size = 'medium', icon: Glyph, busy = false, disabled, children, ...rest }: Props = $props();
</script>

<button type="button" {...rest} class={[variant, size, rest.class]} disabled={disabled || busy} aria-busy={busy}>
  {#if busy}<Spinner />{:else if Glyph}<Glyph size={size === 'small' ? 14 : 16} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 34px;
    padding: 0 14px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
    transition: background-color 0.1s;
  }
  button:disabled { opacity: 0.55; }
  .small { height: 28px; padding: 0 10px; border-radius: var(--radius-small); font-size: var(--text-sm); }
  .large { height: 42px; padding: 0 var(--space-5); font-size: var(--text-read); }
  .primary { background: var(--accent); color: var(--on-accent); }
  .primary:hover:enabled { background: var(--accent-hover); }
  .secondary { border-color: var(--border-strong); background: var(--bg-raised); color: var(--text); box-shadow: var(--shadow-small); }
  .secondary:hover:enabled { background: var(--bg-sunken); }
  .ghost { color: var(--text-muted); }
  .ghost:hover:enabled { background: var(--bg-hover); color: var(--text); }
  .danger { background: var(--danger); color: var(--on-accent); }
  .danger:hover:enabled { opacity: 0.9; }
</style>
