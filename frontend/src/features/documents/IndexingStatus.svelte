<!-- In the sidebar footer: the progress of indexing, and whatever it left for the user to look at. -->
<script lang="ts">
  import { Pause } from '$go/service/Documents';
  import { attempt } from '$lib/backend';
  import { plural } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { ProgressBar } from '$lib/ui';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CirclePause from '@lucide/svelte/icons/circle-pause';
  import { status } from './status';

  const now = $derived(status.value);
  const onScreen = $derived(nav.screen === 'documents');

  // Only failures since the user last saw the list are news.
  let failuresSeen = $state<number>();
  $effect(() => {
    if (now && (onScreen || failuresSeen === undefined || now.failed < failuresSeen)) failuresSeen = now.failed;
  });
  const newFailures = $derived(now && failuresSeen !== undefined ? now.failed - failuresSeen : 0);
  const trouble = $derived(now?.problem ? 'Indexing stopped' : newFailures > 0 ? `${plural(newFailures, 'file')} could not be read` : '');
</script>

{#if now && !onScreen}
  {#if now.progress}
    <div><ProgressBar compact progress={now.progress} oncancel={() => attempt(Pause)} /></div>
  {:else if trouble}
    <button class="trouble" onclick={() => nav.go('documents')}><CircleAlert size={16} /><span class="truncate">{trouble}</span></button>
  {:else if now.paused > 0}
    <button onclick={() => nav.go('documents')}><CirclePause size={16} /><span class="truncate">Indexing is paused</span></button>
  {/if}
{/if}

<style>
  div { padding: var(--space-2); }
  button { display: flex; align-items: center; gap: 10px; height: 34px; padding: 0 10px; border-radius: var(--radius); color: var(--text-muted); font-size: var(--text-sm); }
  button:hover { background: var(--bg-hover); }
  .trouble { color: var(--danger); }
</style>
