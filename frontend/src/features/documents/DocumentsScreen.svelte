<script lang="ts">
  import { Pause, Resume } from '$go/service/Documents';
  import { attempt } from '$lib/backend';
  import { Button, EmptyState, Page, ProblemNote, ProgressBar, TextField } from '$lib/ui';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import Files from '@lucide/svelte/icons/files';
  import FolderPlus from '@lucide/svelte/icons/folder-plus';
  import Search from '@lucide/svelte/icons/search';
  import SearchModelOffer from '../models/SearchModelOffer.svelte';
  import { chooseFiles, chooseFolder } from './add';
  import Library from './Library.svelte';
  import SearchResults from './SearchResults.svelte';
  import { status } from './status';

  const now = $derived(status.value);
  const empty = $derived(now && now.files === 0 && now.folders === 0);
  const resume = (): Promise<boolean> => attempt(Resume);
  const paused = { code: 'cancelled', message: 'Indexing is paused.', remedy: 'Until it has finished, answers may miss some of your documents.' };
  let query = $state('');
</script>

{#snippet addButtons()}
  <Button icon={FolderPlus} onclick={chooseFolder}>Add folder</Button>
  <Button icon={FilePlus} variant="primary" onclick={chooseFiles}>Add files</Button>
{/snippet}

<Page title="Documents" description="Hearth answers from these, and shows where." actions={empty ? undefined : addButtons}>
  {#if status.problem}<ProblemNote problem={status.problem} onretry={status.reload} />{/if}
  {#if empty}
    <div class="drop">
      <EmptyState icon={Files} title="Add your first document" description="Drop PDFs, Office files, e-books, web pages, mail or notes on this window, or whole folders. They stay where they are, and Hearth reads them on this computer.">
        {@render addButtons()}
      </EmptyState>
    </div>
  {:else if now}
    <TextField label="Search your documents" hideLabel icon={Search} placeholder="Search your documents" bind:value={query} />
    {#if now.progress}
      <div class="progress"><ProgressBar progress={now.progress} oncancel={() => attempt(Pause)} /></div>
    {:else if now.problem}
      <ProblemNote problem={now.problem} action={{ label: 'Try again', run: resume }} />
    {:else if now.paused > 0}
      <ProblemNote problem={paused} tone="neutral" action={{ label: 'Resume', run: resume }} />
    {/if}
    {#if !now.byMeaning}<SearchModelOffer />{/if}
    {#if query.trim()}
      <SearchResults query={query.trim()} onclear={() => (query = '')} />
    {:else}
      <Library status={now} />
    {/if}
  {/if}
</Page>

<style>
  .drop { padding: var(--space-6) 0; border: 1.5px dashed var(--border-strong); border-radius: var(--radius-large); }
  .progress { padding: var(--space-3) var(--space-4); border-radius: var(--radius-large); background: var(--bg-sunken); }
</style>
