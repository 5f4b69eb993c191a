<!-- The library's folders, and its files a page at a time. -->
<script lang="ts">
  import type { documents } from '$go/models';
  import { List, Refresh, Remove } from '$go/service/Documents';
  import { attempt, live } from '$lib/backend';
  import { fileName, plural } from '$lib/format';
  import { Button, confirm, FileActions, IconButton, ProblemNote, Section } from '$lib/ui';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Folder from '@lucide/svelte/icons/folder';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import X from '@lucide/svelte/icons/x';
  import FileRow from './FileRow.svelte';
  import PathRow from './PathRow.svelte';

  const PAGE = 50;

  let { status }: { status: documents.Status } = $props();
  let wantedPage = $state(0);
  const lastPage = $derived(Math.max(0, Math.ceil(status.files / PAGE) - 1));
  const page = $derived(Math.min(wantedPage, lastPage));
  const offset = $derived(page * PAGE);
  const listing = $derived.by(() => {
    const from = offset;
    return live(['documents', 'models'], () => List(from, PAGE));
  });
  // The old page stays until the new one has come, so that nothing jumps.
  let shown = $state.raw<documents.Listing>();
  $effect(() => {
    if (listing.value) shown = listing.value;
  });
  const count = (n: number): string => n.toLocaleString('en');
  const summary = $derived(plural(status.files, 'file') + (status.failed > 0 ? ` · ${count(status.failed)} could not be read` : ''));

  function describe({ files, skipped }: documents.Folder): string {
    return plural(files, 'file') + (skipped > 0 ? `, and ${count(skipped)} that Hearth does not read` : '');
  }

  async function removeFolder({ path, files }: documents.Folder): Promise<void> {
    const message = `Hearth will no longer search its ${plural(files, 'file')}. Nothing is deleted from your computer.`;
    if (files === 0 || (await confirm({ title: `Remove ${fileName(path)}?`, message, action: 'Remove' }))) await attempt(() => Remove([path]));
  }
</script>

{#if listing.problem}<ProblemNote problem={listing.problem} onretry={listing.reload} />{/if}
{#if shown?.folders.length}
  <Section title="Folders">
    {#each shown.folders as folder (folder.path)}
      <PathRow path={folder.path} icon={Folder} detail={describe(folder)}>
        <FileActions path={folder.path} />
        <IconButton size="small" icon={X} label="Remove from documents" onclick={() => removeFolder(folder)} />
      </PathRow>
    {/each}
  </Section>
{/if}
{#if shown}
  <Section title="Files" description={summary}>
    {#snippet actions()}
      <Button size="small" variant="ghost" icon={RefreshCw} onclick={() => attempt(Refresh)}>Check for changes</Button>
      {#if lastPage > 0}
        <div class="pages muted small">
          <IconButton size="small" icon={ChevronLeft} label="Previous files" disabled={page === 0} onclick={() => (wantedPage = page - 1)} />
          {count(offset + 1)}–{count(Math.min(offset + PAGE, status.files))}
          <IconButton size="small" icon={ChevronRight} label="Next files" disabled={page === lastPage} onclick={() => (wantedPage = page + 1)} />
        </div>
      {/if}
    {/snippet}
    {#each shown.files as file (file.path)}
      <FileRow {file} />
    {:else}
      <p class="none muted">{status.progress ? 'Looking for documents…' : 'There are no documents that Hearth reads here yet.'}</p>
    {/each}
  </Section>
{/if}

<style>
  .pages { display: flex; align-items: center; gap: var(--space-1); font-variant-numeric: tabular-nums; white-space: nowrap; }
  .none { padding: var(--space-4); text-align: center; }
</style>
