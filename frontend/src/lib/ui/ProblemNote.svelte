<!-- A problem, its remedy and one next step: `action`, else the place in Settings that mends it, else `onretry`. -->
<script lang="ts">
  import type { core } from '$go/models';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import { nav } from '../navigation.svelte';
  import { remedyFor } from '../remedies';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';
  import Prose from './Prose.svelte';
  import Remedy from './Remedy.svelte';
  import type { Action } from './types';

  interface Props {
    problem: core.Problem;
    tone?: 'danger' | 'warning' | 'neutral';
    action?: Action;
    /** A quieter button beside the next step. */
    secondary?: Action;
    onretry?: () => unknown;
    ondismiss?: () => unknown;
  }
  let { problem, tone = 'danger', action, secondary, onretry, ondismiss }: Props = $props();
  const remedy = $derived(nav.screen === 'settings' ? undefined : remedyFor(problem));
  const next = $derived(action ?? remedy ?? (onretry && { label: 'Retry', run: onretry }));
</script>

<div class="note {tone}" role={tone === 'danger' ? 'alert' : 'status'}>
  <span class="mark"><CircleAlert size={17} /></span>
  <div class="body">
    <div class="text selectable">
      <p><Prose text={problem.message} /></p>
      {#if problem.remedy}<p class="muted small"><Remedy text={problem.remedy} /></p>{/if}
    </div>
    {#if secondary}<Button size="small" variant="ghost" onclick={() => secondary.run()}>{secondary.label}</Button>{/if}
    {#if next}<Button size="small" onclick={() => next.run()}>{next.label}</Button>{/if}
  </div>
  {#if ondismiss}<IconButton icon={X} label="Dismiss" size="small" onclick={() => ondismiss()} />{/if}
</div>

<style>
  .note { display: flex; align-items: flex-start; gap: 10px; padding: 10px var(--space-3); border-radius: var(--radius); background: var(--bg-hover); font-size: var(--text-md); text-align: left; }
  .mark { display: flex; padding-top: 5px; color: var(--text-muted); }
  .danger { background: var(--danger-soft); }
  .danger .mark { color: var(--danger); }
  .warning { background: var(--warning-soft); }
  .warning .mark { color: var(--warning); }
  .body { display: flex; flex: 1; flex-wrap: wrap; align-items: center; gap: var(--space-2); min-width: 0; }
  .text { flex: 1 1 240px; min-width: 0; padding: 3px 0; overflow-wrap: anywhere; }
</style>
