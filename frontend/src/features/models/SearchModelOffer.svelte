<!-- One button that fetches the embedding model. Once that is installed, nothing. -->
<script lang="ts">
  import { formatBytes } from '$lib/format';
  import { Button, Row, Section } from '$lib/ui';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import JobPanel from './JobPanel.svelte';
  import { install, isOpen, job, overview } from './models';

  const model = $derived(overview.value?.available.find((offer) => offer.job === 'search'));
  const own = $derived(isOpen(job.value) && job.value.search ? job.value : undefined);
  const busy = $derived(job.value?.state === 'running');
</script>

{#snippet panel()}{#if own}<JobPanel job={own} />{/if}{/snippet}

{#if model}
  <Section>
    <Row icon={Sparkles} title="Search by meaning" description="For now, Hearth matches your exact words. A small model lets it find passages that say the same in other words." below={panel}>
      {#if !own}
        <Button disabled={busy} title={busy ? 'Another download is under way' : undefined} onclick={() => install({ search: true })}>
          {model.arrived > 0 ? 'Resume download' : `Download (${formatBytes(model.bytes)})`}
        </Button>
      {/if}
    </Row>
  </Section>
{/if}
