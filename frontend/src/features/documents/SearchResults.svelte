<script lang="ts">
  import type { core, documents } from '$go/models';
  import { Search } from '$go/service/Documents';
  import { asProblem } from '$lib/backend';
  import { fileName, pageLabel } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { Button, EmptyState, FileActions, ProblemNote, Section, Spinner } from '$lib/ui';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { preview } from './preview';
  import { status } from './status';

  const TYPING_PAUSE_MS = 150;

  let { query, onclear }: { query: string; onclear: () => void } = $props();
  let found = $state.raw<documents.Results>();
  let problem = $state.raw<core.Problem>();
  let attempts = $state(0);
  const indexing = $derived(!!status.value?.progress);

  $effect(() => {
    const asked = query;
    void [attempts, indexing];
    let current = true;
    const timer = setTimeout(async () => {
      try {
        const results = await Search(asked);
        if (current) [found, problem] = [results, undefined];
      } catch (error) {
        if (current) problem = asProblem(error);
      }
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  });
</script>

{#if problem}
  <ProblemNote {problem} onretry={() => attempts++} />
{:else if !found}
  <p class="waiting muted"><Spinner />Searching…</p>
{:else}
  {#if found.keywordOnly && status.value?.byMeaning}<ProblemNote problem={found.keywordOnly} tone="warning" />{/if}
  {#if found.results.length === 0}
    <EmptyState icon={SearchX} title="Nothing found" description="Try other words, or fewer.">
      <Button onclick={onclear}>Show all documents</Button>
    </EmptyState>
  {:else}
    <Section title="Best passages">
      {#each found.results as source (source)}
        <div class={['result', { open: nav.source === source }]}>
          <button onclick={() => nav.showSource(source)}>
            <span class="place" title={source.path}><span class="name truncate">{fileName(source.path)}</span><span class="muted small">{pageLabel(source)}</span></span>
            <span class="preview muted small" dir="auto">
              {#each preview(source.text, found.keywords) as piece, index (index)}{#if piece.marked}<mark>{piece.text}</mark>{:else}{piece.text}{/if}{/each}
            </span>
          </button>
          <span class="actions"><FileActions path={source.path} /></span>
        </div>
      {/each}
    </Section>
  {/if}
{/if}

<style>
  .waiting { display: flex; align-items: center; justify-content: center; gap: var(--space-2); }
  .result { position: relative; }
  .result:first-child { border-top-left-radius: inherit; border-top-right-radius: inherit; }
  .result:last-child { border-bottom-left-radius: inherit; border-bottom-right-radius: inherit; }
  .result:hover, .open { background: var(--bg-hover); }
  button { display: block; width: 100%; padding: var(--space-3) var(--space-4); border-radius: inherit; }
  .place { display: flex; align-items: baseline; gap: var(--space-2); padding-right: 60px; white-space: nowrap; }
  .name { font-weight: 500; }
  .preview { display: -webkit-box; margin-top: 2px; overflow: hidden; overflow-wrap: anywhere; -webkit-box-orient: vertical; -webkit-line-clamp: 3; line-clamp: 3; }
  mark { border-radius: 3px; background: color-mix(in srgb, var(--accent) 22%, transparent); color: var(--text); font-weight: 500; }
  .actions { position: absolute; top: var(--space-2); right: var(--space-3); }
</style>
