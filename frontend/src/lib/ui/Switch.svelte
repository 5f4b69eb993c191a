<script lang="ts">
  interface Props {
    /** The accessible name. */
    label: string;
    checked: boolean;
    disabled?: boolean;
    onchange?: (checked: boolean) => void;
  }
  let { label, checked = $bindable(), disabled, onchange }: Props = $props();

  function toggle(): void {
    checked = !checked;
    onchange?.(checked);
  }
</script>

<button type="button" role="switch" aria-checked={checked} aria-label={label} {disabled} onclick={toggle}><span></span></button>

<style>
  button { flex: none; width: 36px; height: 20px; padding: 2px; border-radius: 10px; background: var(--border-strong); }
  button:disabled { opacity: 0.5; }
  span { display: block; width: 16px; height: 16px; border-radius: 50%; background: var(--bg-raised); transition: transform 0.12s; }
  [aria-checked='true'] { background: var(--accent); }
  [aria-checked='true'] span { transform: translateX(16px); }
</style>
