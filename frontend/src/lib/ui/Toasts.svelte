<!-- Draws the messages of toast(). The shell holds the only one. -->
<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import { dismissToast, toasts, type ToastItem } from '../toasts.svelte';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';
  import Remedy from './Remedy.svelte';

  function act(item: ToastItem): void {
    item.action?.run();
    dismissToast(item.id);
  }
</script>

<div class="toasts" role="status">
  {#each toasts as item (item.id)}
    <div class="toast">
      {#if item.tone === 'error'}<span class="error"><CircleAlert size={17} /></span>{/if}
      <div class="text selectable">
        <p>{item.message}</p>
        {#if item.detail}<p class="muted small"><Remedy text={item.detail} /></p>{/if}
      </div>
      {#if item.action}<Button size="small" onclick={() => act(item)}>{item.action.label}</Button>{/if}
      <IconButton icon={X} label="Dismiss" size="small" onclick={() => dismissToast(item.id)} />
    </div>
  {/each}
</div>

<style>
  .toasts { position: fixed; z-index: 50; top: calc(var(--bar) + var(--space-1)); right: var(--space-4); display: grid; gap: var(--space-2); width: min(400px, calc(100vw - 32px)); }
  .toast {
    display: flex;
    align-items: flex-start;
    gap: var(--space-2);
    padding: 10px 10px 10px 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-raised);
    box-shadow: var(--shadow-large);
    pointer-events: auto;
  }
  .error { display: flex; padding-top: 5px; color: var(--danger); }
  .text { flex: 1; min-width: 0; padding-top: 3px; overflow-wrap: anywhere; }
</style>
