<script lang="ts">
  import type { documents } from '$go/models';
  import { Remove, Retry } from '$go/service/Documents';
  import { attempt } from '$lib/backend';
  import { fileName, formatBytes, plural } from '$lib/format';
  import { Badge, Button, FileActions, IconButton, TextField, toast } from '$lib/ui';
  import FileText from '@lucide/svelte/icons/file-text';
  import FileX from '@lucide/svelte/icons/file-x';
  import X from '@lucide/svelte/icons/x';
  import { addDocuments } from './add';
  import PathRow from './PathRow.svelte';

  let { file }: { file: documents.File } = $props();
  let password = $state('');

  const states: Record<string, string> = { waiting: 'Waiting', embedding: 'Preparing', paused: 'Paused' };
  const detail = $derived([file.pages > 0 && plural(file.pages, 'page'), file.size > 0 && formatBytes(file.size)].filter(Boolean).join(' · '));

  async function retry(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await attempt(() => Retry(file.path, password));
    password = '';
  }

  async function remove(): Promise<void> {
    const { path } = file;
    if (await attempt(() => Remove([path]))) {
      toast(`Removed ${fileName(path)}`, { detail: 'The file is still on your computer.', action: { label: 'Undo', run: () => addDocuments([path]) } });
    }
  }
</script>

<PathRow path={file.path} icon={file.problem ? FileX : FileText} failed={!!file.problem} {detail}>
  <span class="state">
    {#if states[file.state]}
      <Badge>{states[file.state]}</Badge>
    {:else if file.blankPages > 0}
      <Badge tone="warning" title="Hearth cannot search pages that are blank or scanned.">{plural(file.blankPages, 'page')} without text</Badge>
    {/if}
  </span>
  <FileActions path={file.path} />
  <IconButton size="small" icon={X} label="Remove from documents" onclick={remove} />
  {#snippet below()}
    {#if file.problem}
      <form onsubmit={retry}>
        <p class="small selectable"><span class="cause">{file.problem.message}</span> <span class="muted">{file.problem.remedy}</span></p>
        {#if file.problem.code === 'password'}
          <div class="password">
            <TextField type="password" label="Password of {fileName(file.path)}" hideLabel placeholder="Password" required bind:value={password} />
            <Button type="submit">Unlock</Button>
          </div>
        {:else if file.problem.code !== 'unsupported'}
          <Button type="submit" size="small">Try again</Button>
        {/if}
      </form>
    {/if}
  {/snippet}
</PathRow>

<style>
  .state { display: flex; margin-right: var(--space-2); }
  form { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2) var(--space-3); padding: var(--space-1) 0; }
  p { flex: 1 1 260px; min-width: 0; overflow-wrap: anywhere; }
  .cause { color: var(--danger); }
  .password { display: grid; grid-template-columns: minmax(0, 170px) auto; align-items: center; gap: var(--space-2); }
</style>
