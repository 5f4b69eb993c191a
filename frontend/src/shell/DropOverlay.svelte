<script lang="ts">
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import { acceptDrops, dragging } from './drop.svelte';

  $effect(acceptDrops);
</script>

{#if dragging.over}
  <div class="overlay">
    <div class={['zone', { active: dragging.over === 'window' }]}>
      <FilePlus size={34} strokeWidth={1.5} />
      <h2>Drop to add to your documents</h2>
      <p>Hearth can then answer from them in every conversation.</p>
    </div>
  </div>
{/if}

<style>
  .overlay { position: fixed; z-index: 25; inset: 0; padding: var(--space-2); background: var(--bg); opacity: 0.96; pointer-events: none; }
  .zone { display: flex; flex-direction: column; align-items: center; gap: var(--space-2); height: 100%; padding: 20vh var(--space-5) 0; border: 2px dashed transparent; border-radius: var(--radius-large); color: var(--text-faint); text-align: center; }
  .active { border-color: var(--accent); background: var(--accent-soft); color: var(--accent-text); }
  h2 { font-size: var(--text-xl); }
</style>
