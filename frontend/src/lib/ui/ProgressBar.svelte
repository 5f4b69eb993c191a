<script lang="ts">
  import type { core } from '$go/models';
  import X from '@lucide/svelte/icons/x';
  import { formatProgress } from '../format';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';

  interface Props {
    progress: core.Progress;
    oncancel?: () => void;
    /** For the sidebar. */
    compact?: boolean;
  }
  let { progress, oncancel, compact = false }: Props = $props();
  const percent = $derived(progress.total > 0 ? Math.min(100, Math.round((100 * progress.done) / progress.total)) : undefined);
  const figures = $derived(formatProgress(progress));
</script>

<div class={['progress', { compact }]}>
  <div class="main">
    <p class="label truncate" title={progress.label}>{progress.label}</p>
    <div class="track" role="progressbar" aria-label={progress.label} aria-valuenow={percent}>
      <div class={['fill', { endless: percent === undefined }]} style:width="{percent ?? 30}%"></div>
    </div>
    {#if figures}<p class="figures truncate">{figures}</p>{/if}
  </div>
  {#if oncancel && compact}
    <IconButton icon={X} label="Cancel" size="small" onclick={() => oncancel()} />
  {:else if oncancel}
    <Button size="small" onclick={() => oncancel()}>Cancel</Button>
  {/if}
</div>

<style>
  .progress { display: flex; align-items: center; gap: var(--space-4); width: 100%; text-align: left; }
  .main { display: flex; flex: 1; flex-direction: column; gap: 6px; min-width: 0; }
  .label { font-weight: 500; }
  .figures { color: var(--text-muted); font-size: var(--text-xs); font-variant-numeric: tabular-nums; }
  .track { height: 5px; overflow: hidden; border-radius: 3px; background: var(--bg-active); }
  .fill { height: 100%; border-radius: 3px; background: var(--accent); transition: width 0.2s; }
  .endless { animation: sweep 1.5s steps(30) infinite; }
  .compact { gap: var(--space-2); font-size: var(--text-xs); }
  .compact .main { gap: var(--space-1); }
  .compact .track { height: 3px; }
  @keyframes sweep { from { transform: translateX(-100%); } to { transform: translateX(340%); } }
</style>
