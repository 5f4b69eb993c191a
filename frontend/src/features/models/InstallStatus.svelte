<!-- In the sidebar's footer: a download that the screen in view does not show. -->
<script lang="ts">
  import { Cancel } from '$go/service/Models';
  import { nav } from '$lib/navigation.svelte';
  import { settings } from '$lib/settings';
  import { Button, ProgressBar, toast } from '$lib/ui';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CirclePause from '@lucide/svelte/icons/circle-pause';
  import { isOpen, job } from './models';

  const onWelcome = $derived(nav.screen === 'chat' && !nav.conversation && !settings.value?.setup.done);
  const inView = $derived(onWelcome || (nav.screen === 'settings' && nav.section === 'models'));
  const stopped = $derived(job.value?.state === 'cancelled');

  let wasRunning = false;
  $effect(() => {
    const state = job.value?.state;
    if (wasRunning && state === 'done' && !onWelcome) toast(job.value?.chat ? 'The model is installed.' : 'The search model is installed.');
    wasRunning = state === 'running';
  });
</script>

{#if isOpen(job.value) && !inView}
  {#if job.value.state === 'running'}
    <div><ProgressBar compact progress={job.value.progress} oncancel={Cancel} /></div>
  {:else}
    <Button variant="ghost" size="small" icon={stopped ? CirclePause : CircleAlert} onclick={() => nav.openSettings('models')}>
      {stopped ? 'Download stopped' : 'A download needs you'}
    </Button>
  {/if}
{/if}

<style>
  div { padding: var(--space-2); }
</style>
