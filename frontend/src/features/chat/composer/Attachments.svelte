<!-- The files that the draft will add to this conversation alone. -->
<script lang="ts">
  import { attempt } from '$lib/backend';
  import { fileName } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { IconButton } from '$lib/ui';
  import X from '@lucide/svelte/icons/x';
  import { addDocuments } from '../../documents/add';
  import FileChip from '../FileChip.svelte';
  import { documentPaths } from '../state/documents';
  import { changeDraft, draftOf } from '../state/drafts.svelte';

  const paths = $derived(draftOf(nav.conversation).attachments);
  const outside = $derived(paths.filter((path) => !documentPaths.value?.includes(path)));

  function remove(gone: string[], conversation = nav.conversation): void {
    changeDraft(conversation, { attachments: draftOf(conversation).attachments.filter((path) => !gone.includes(path)) });
  }

  async function addToLibrary(): Promise<void> {
    const [moved, conversation] = [outside, nav.conversation];
    if (await attempt(() => addDocuments(moved))) remove(moved, conversation);
  }
</script>

{#if paths.length > 0}
  <div role="group" aria-label="Attachments">
    {#each paths as path (path)}
      <FileChip {path}><IconButton icon={X} label="Remove {fileName(path)}" size="small" onclick={() => remove([path])} /></FileChip>
    {/each}
    {#if outside.length > 0}
      <p>For this conversation only. <button onclick={addToLibrary}>Add to Documents instead</button></p>
    {/if}
  </div>
{/if}

<style>
  div { display: flex; flex-wrap: wrap; align-items: center; gap: 6px; max-height: 130px; padding: 10px 10px 2px; overflow-y: auto; }
  p { padding: 0 6px; color: var(--text-muted); font-size: var(--text-xs); }
  button { color: var(--accent-text); }
  button:hover { text-decoration: underline; }
</style>
