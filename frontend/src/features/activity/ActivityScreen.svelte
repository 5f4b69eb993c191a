<script lang="ts">
  import { Log } from '$go/service/Activity';
  import { live } from '$lib/backend';
  import { nav } from '$lib/navigation.svelte';
  import { Button, EmptyState, Page, ProblemNote, Section, Switch, TextField } from '$lib/ui';
  import OctagonX from '@lucide/svelte/icons/octagon-x';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import Search from '@lucide/svelte/icons/search';
  import { processes, stopEverything } from './activity';
  import LogRow from './LogRow.svelte';
  import ProcessRow from './ProcessRow.svelte';

  const PAGE = 100;
  let text = $state('');
  let reads = $state(true);
  let limit = $state(PAGE);
  const log = live('activity', () => Log({ before: 0, limit, text: text.trim(), skipFreeReads: !reads }));

  function showMore(): void {
    limit += PAGE;
    void log.reload();
  }
</script>

<Page title="Activity" description="Everything that Hearth did or asked to do, and how it went.">
  {#snippet actions()}<Button icon={OctagonX} onclick={stopEverything}>Stop everything</Button>{/snippet}

  {#if processes.value?.length}
    <Section title="In the background">
      {#each processes.value as process (process.id)}<ProcessRow {process} />{/each}
    </Section>
  {/if}

  <div class="filters">
    <div><TextField label="Search the log" placeholder="Search the log" hideLabel icon={Search} bind:value={text} oninput={log.reload} /></div>
    <span class="muted small">Show reading</span><Switch label="Show reading" bind:checked={reads} onchange={log.reload} />
  </div>
  {#if log.problem}<ProblemNote problem={log.problem} onretry={log.reload} />{/if}
  {#if log.value?.length}
    <Section>
      <ul aria-label="Log">{#each log.value as entry (entry.line.id)}<LogRow {...entry} />{/each}</ul>
    </Section>
    {#if log.value.length >= limit}<div><Button onclick={showMore}>Show earlier actions</Button></div>{/if}
  {:else if log.value && (text || !reads)}
    <EmptyState icon={Search} title="No action matches">
      <Button onclick={() => (([text, reads] = ['', true]), log.reload())}>Show all</Button>
    </EmptyState>
  {:else if log.value}
    <EmptyState icon={ScrollText} title="Nothing yet" description="When Hearth reads a file, changes one or runs a command, it is listed here.">
      <Button onclick={() => nav.newChat()}>Start a chat</Button>
    </EmptyState>
  {/if}
</Page>

<style>
  .filters { display: flex; align-items: center; gap: var(--space-2); }
  .filters div { flex: 1; margin-right: var(--space-3); }
  ul { margin: 0; padding: 0; list-style: none; }
</style>
