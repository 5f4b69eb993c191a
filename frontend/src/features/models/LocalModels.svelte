<!-- Settings → Models. -->
<script lang="ts">
  import type { service } from '$go/models';
  import { Import, Remove } from '$go/service/Models';
  import { attempt } from '$lib/backend';
  import { formatBytes } from '$lib/format';
  import { Button, IconButton, Page, ProblemNote, Row, Section } from '$lib/ui';
  import Download from '@lucide/svelte/icons/download';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import EngineSection from './EngineSection.svelte';
  import ImportDialog from './ImportDialog.svelte';
  import InstalledRow from './InstalledRow.svelte';
  import JobPanel from './JobPanel.svelte';
  import { install, isOpen, job, overview } from './models';
  import OfferRow from './OfferRow.svelte';

  let importing = $state(false);
  const busy = $derived(job.value?.state === 'running');
  const installed = $derived(overview.value?.installed ?? []);
  const available = $derived(overview.value?.available ?? []);
  const engineProblem = $derived(overview.value?.engineProblem);
  const hasChat = $derived(installed.some((model) => model.job === 'chat'));
  const unfinished = $derived(overview.value?.unfinished.filter(({ id }) => !isOpen(job.value) || id !== job.value.model) ?? []);
  const isFetching = (model: service.ModelOffer): boolean => busy && (model.job === 'search' ? !!job.value?.search : job.value?.model === model.id);

  function verb(model: service.ModelOffer): string {
    if (isFetching(model)) return 'Fetching';
    return model.arrived > 0 ? 'Resume' : 'Download';
  }
</script>

{#snippet discard(id: string, name: string)}
  <IconButton icon={Trash2} label="Discard what has arrived of {name}" size="small" disabled={busy} onclick={() => attempt(() => Remove(id))} />
{/snippet}

<Page title="Models" description={overview.value && `These run on this computer, which has ${overview.value.machine}.`}>
  {#snippet actions()}<Button icon={Plus} disabled={busy} onclick={() => (importing = true)}>Import…</Button>{/snippet}

  {#if isOpen(job.value)}
    <div class="job"><JobPanel job={job.value} /></div>
  {/if}
  {#if overview.problem}<ProblemNote problem={overview.problem} onretry={overview.reload} />{/if}

  {#if overview.value}
    {#if hasChat && engineProblem?.code === 'no_engine' && !isOpen(job.value)}
      <ProblemNote tone="warning" problem={{ code: engineProblem.code, message: engineProblem.message }} action={{ label: 'Download the engine', run: () => install({ chat: true }) }} />
    {/if}

    {#if installed.length > 0 || unfinished.length > 0}
      <Section title="Installed">
        {#each installed as model (model.id)}<InstalledRow {model} />{/each}
        {#each unfinished as stopped (stopped.id)}
          <Row title={stopped.id} description="Unfinished: {formatBytes(stopped.bytes)} downloaded from {stopped.source}.">
            {@render discard(stopped.id, stopped.id)}
            <Button size="small" disabled={busy} onclick={() => attempt(() => Import(stopped.source, stopped.id))}>Resume</Button>
          </Row>
        {/each}
      </Section>
    {/if}

    {#if available.length > 0}
      <Section title="Available to download" description="Larger models answer better, and more slowly.">
        {#each available as model (model.id)}
          <OfferRow model={isFetching(model) ? { ...model, arrived: 0 } : model}>
            {#if model.arrived > 0 && !isFetching(model)}{@render discard(model.id, model.name)}{/if}
            <Button
              size="small"
              variant={model.recommended && !hasChat ? 'primary' : 'secondary'}
              icon={Download}
              disabled={busy}
              busy={isFetching(model)}
              aria-label="{verb(model)} {model.name}"
              onclick={() => install(model.job === 'chat' ? { chat: true, model: model.id } : { search: true })}>{verb(model)}</Button
            >
          </OfferRow>
        {/each}
      </Section>
    {/if}

    <EngineSection overview={overview.value} />
  {/if}
</Page>

<ImportDialog bind:open={importing} />

<style>
  /* It stays in view, since the button that started it may be far down the page. */
  .job { position: sticky; z-index: 1; top: 0; padding: var(--space-4); border: 1px solid var(--border); border-radius: var(--radius-large); background: var(--bg-raised); box-shadow: var(--shadow-large); }
</style>
