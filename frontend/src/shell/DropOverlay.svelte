<script lang="ts">
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import { acceptDrops, dragging } from './drop.svelte';
  import { layout } from './layout.svelte';

  $effect(acceptDrops);
</script>

{#if dragging.over}
  <div class="overlay">
    <div class={['zone', { active: dragging.over === 'window' }]} style:padding-left="{layout.sidebarShown ? layout.sidebarWidth : 0}px">
      <FilePlus size={34} strokeWidth={1.5} />
      <h2>Drop to add to your documents</h2>
      <p>Hearth can then answer from them in every conversation.</p>
    </div>
  </div>
{/if}

<style>
  .overlay { position: fixed; z-index: 25; inset: 0; padding: var(--space-2); background: var(--bg); pointer-events: none; }
  .zone { display: flex; flex-direction: column; align-items: center; gap: var(--space-2); height: 100%; padding-top: 20vh; border: 2px dashed transparent; border-radius: var(--radius-large); color: var(--text-faint); text-align: center; }
  .active { border-color: var(--accent); background: var(--accent-soft); color: var(--accent-text); }
  h2 { font-size: var(--text-xl); }
</style>
