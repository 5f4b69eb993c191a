<!-- The model for this machine, and the one button that fetches all it needs. -->
<script lang="ts">
  import type { service } from '$go/models';
  import { formatBytes } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { Badge, Button, Section } from '$lib/ui';
  import Download from '@lucide/svelte/icons/download';
  import { install } from './models';
  import OfferRow from './OfferRow.svelte';

  let { overview, primary }: { overview: service.ModelOverview; primary: boolean } = $props();
  let chosen = $state('');
  let choosing = $state(false);

  const offers = $derived(overview.available.filter((offer) => offer.job === 'chat'));
  const search = $derived(overview.available.find((offer) => offer.job === 'search'));
  // A model that is installed lacks only the engine.
  const installed = $derived(overview.installed.find((model) => model.job === 'chat'));
  const offer = $derived(
    installed ? undefined : (offers.find(({ id }) => id === chosen) ?? offers.find(({ arrived }) => arrived > 0) ?? offers.find(({ recommended }) => recommended)),
  );
  const model = $derived(installed ?? offer);
  const left = $derived([offer, search].reduce((sum, part) => sum + (part ? part.bytes - part.arrived : 0), 0));
  const extras = $derived([!overview.engine && 'the engine that runs it', search && 'a small model for searching documents'].filter(Boolean).join(' and '));

  function choose(id: string): void {
    [chosen, choosing] = [id, false];
  }
</script>

{#if choosing}
  <Section title="Choose a model" description="This computer has {overview.machine}.">
    {#snippet actions()}<Button variant="ghost" size="small" onclick={() => nav.openSettings('models')}>Import my own</Button>{/snippet}
    {#each offers as other (other.id)}
      <OfferRow model={other}><Button size="small" aria-label="Choose {other.name}" onclick={() => choose(other.id)}>Choose</Button></OfferRow>
    {/each}
  </Section>
{:else if model}
  <Section>
    <div class="card">
      <div>
        <h2>
          {model.name}
          {#if offer?.recommended}<Badge tone="accent">Recommended</Badge>{/if}
          {#if offer?.fit === 'too_large'}<Badge tone="warning">Needs {offer.memoryGB} GB of memory</Badge>{/if}
          {#if offer?.fit === 'slow'}<Badge tone="warning">Slow here</Badge>{/if}
          {#if installed}<Badge tone="ok">Installed</Badge>{/if}
        </h2>
        <p class="muted small">This computer has {overview.machine}.</p>
      </div>
      {#if model.goodFor}<p>{model.goodFor}</p>{/if}
      <div class="buttons">
        <Button variant={primary ? 'primary' : 'secondary'} size="large" icon={Download} onclick={() => install({ chat: true, search: true, model: model.id })}>
          {#if !offer}Download the engine{:else if offer.arrived > 0}Resume ({formatBytes(left)} left){:else}Download and set up ({formatBytes(left)}){/if}
        </Button>
        {#if offer}<Button variant="ghost" onclick={() => (choosing = true)}>Choose another model</Button>{/if}
      </div>
      <p class="muted small">{extras && `Hearth also fetches ${extras}. `}Once it is set up, it works offline.</p>
    </div>
  </Section>
{/if}

<style>
  .card { display: flex; flex-direction: column; gap: var(--space-3); padding: var(--space-5); }
  h2 { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2); font-size: var(--text-lg); }
  .buttons { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2); margin-top: var(--space-1); }
</style>
