<!-- The first run: the shortest way from nothing to a model that answers. -->
<script lang="ts">
  import { Discover } from '$go/service/Providers';
  import { live } from '$lib/backend';
  import { nav } from '$lib/navigation.svelte';
  import { setSetting } from '$lib/settings';
  import { Button, Logo, ProblemNote, Row, Section } from '$lib/ui';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import FolderOffer from '../safety/FolderOffer.svelte';
  import FoundServer from './FoundServer.svelte';
  import JobPanel from './JobPanel.svelte';
  import { choices, isOpen, job, overview } from './models';
  import Recommendation from './Recommendation.svelte';
  import SearchModelOffer from './SearchModelOffer.svelte';

  const found = live([], Discover);
  const current = $derived(choices.value?.models.find((choice) => choice.ref === choices.value?.default));
  const ready = $derived(current && (!current.ref.startsWith('local:') || overview.value?.engine) ? current : undefined);
  const fetching = $derived(isOpen(job.value) && (job.value.chat || !ready) ? job.value : undefined);
  const wanted = $derived(overview.value?.available.find((model) => model.id === fetching?.model));
  const problem = $derived(overview.problem ?? choices.problem);
  const finish = (): Promise<boolean> => setSetting('setup.done', true);
</script>

<div class="welcome">
  <div class="column">
    <header>
      <Logo size={56} />
      <h1>Welcome to Hearth</h1>
      <p class="muted">An assistant that reads your documents and answers your questions, on your own computer. It needs no account.</p>
    </header>

    {#if problem}
      <ProblemNote {problem} onretry={() => Promise.all([overview.reload(), choices.reload()])} />
    {:else if fetching}
      <Section>
        <div class="job">
          {#if fetching.state !== 'offer'}<h2>Setting up {wanted?.name ?? 'Hearth'}</h2>{/if}
          <JobPanel job={fetching} />
        </div>
      </Section>
    {:else if ready}
      <Section>
        <Row icon={CircleCheck} title="{ready.name} is ready" description={ready.remote ? `Your conversations are sent to ${ready.group}.` : 'Your conversations stay on this computer.'}>
          <Button variant="primary" size="large" onclick={finish}>Start chatting</Button>
        </Row>
      </Section>
      <SearchModelOffer />
    {:else if overview.value && choices.value}
      {#if found.value?.length}
        <Section>
          {#each found.value as server (server.url)}<FoundServer {server} />{/each}
        </Section>
      {/if}
      <Recommendation overview={overview.value} primary={!found.value?.length} />
    {/if}
    <FolderOffer />

    <footer>
      <Button variant="ghost" onclick={() => nav.openSettings('servers')}>Use a server or API key</Button>
      {#if ready && !fetching}
        <Button variant="ghost" onclick={() => nav.openSettings('models')}>See other models</Button>
      {:else}
        <Button variant="ghost" onclick={finish}>{fetching?.state === 'running' ? 'Look around while it downloads' : 'Skip for now'}</Button>
      {/if}
    </footer>
  </div>
</div>

<style>
  .welcome { flex: 1; min-height: 0; padding: clamp(var(--space-4), 8vh, 120px) var(--space-5) var(--space-5); overflow-y: auto; }
  .column { display: flex; flex-direction: column; gap: var(--space-4); max-width: 580px; margin: 0 auto; }
  header { display: flex; flex-direction: column; align-items: center; gap: var(--space-2); margin-bottom: var(--space-3); text-align: center; }
  header p { max-width: 440px; font-size: var(--text-read); }
  h1 { margin-top: var(--space-2); font-size: var(--text-2xl); letter-spacing: -0.02em; }
  h2 { font-size: var(--text-lg); }
  .job { display: flex; flex-direction: column; gap: var(--space-3); padding: var(--space-5); }
  footer { display: flex; flex-wrap: wrap; justify-content: center; gap: var(--space-2); }
</style>
