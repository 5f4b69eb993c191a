<script lang="ts">
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';

  interface Props {
    open: boolean;
    title: string;
    description?: string;
    children?: Snippet;
    /** The buttons, the main one last. */
    footer?: Snippet;
    /** Called when the user closes it with Esc or a click outside. */
    onclose?: () => void;
  }
  let { open = $bindable(), title, description, children, footer, onclose }: Props = $props();
</script>

<Dialog.Root bind:open onOpenChange={(now) => now || onclose?.()}>
  <Dialog.Portal>
    <Dialog.Overlay class="scrim" />
    <Dialog.Content class="dialog">
      <div class="body">
        <header>
          <Dialog.Title>{#snippet child({ props })}<h2 {...props}>{title}</h2>{/snippet}</Dialog.Title>
          {#if description}<Dialog.Description class="muted">{description}</Dialog.Description>{/if}
        </header>
        {@render children?.()}
        {#if footer}<footer>{@render footer()}</footer>{/if}
      </div>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .body { display: flex; flex-direction: column; gap: var(--space-4); padding: var(--space-5); overflow-y: auto; overflow-wrap: anywhere; }
  h2 { margin-bottom: var(--space-1); font-size: var(--text-lg); }
  footer { display: flex; justify-content: flex-end; gap: var(--space-2); margin-top: var(--space-1); }
</style>
