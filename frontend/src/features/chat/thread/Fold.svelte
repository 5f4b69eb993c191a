<!-- One quiet line that opens. What is inside is drawn only while it is open. -->
<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  let { line, startOpen = false, children }: { line: Snippet; startOpen?: boolean; children: Snippet } = $props();
  let chosen = $state<boolean>();
  const open = $derived(chosen ?? startOpen);
</script>

<div class="fold">
  <button aria-expanded={open} onclick={() => (chosen = !open)}>{@render line()}<span class="arrow"><ChevronRight size={14} /></span></button>
  {#if open}<div class="inside">{@render children()}</div>{/if}
</div>

<style>
  .fold { min-width: 0; color: var(--text-muted); font-size: var(--text-sm); }
  .fold + :global(.fold) { margin-top: -8px; }
  button { display: flex; align-items: center; gap: var(--space-2); max-width: 100%; height: 26px; border-radius: var(--radius-small); white-space: nowrap; }
  button:hover { color: var(--text); }
  .arrow { display: flex; margin-left: -4px; color: var(--text-faint); }
  [aria-expanded='true'] .arrow { transform: rotate(90deg); }
  .inside { display: flex; flex-direction: column; gap: var(--space-2); margin: var(--space-1) 0 var(--space-2) 6px; padding-left: 15px; border-left: 1px solid var(--border-strong); }
</style>
