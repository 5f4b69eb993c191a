<script lang="ts">
  import type { core } from '$go/models';
  import { Edit } from '$go/service/Chats';
  import { Button, IconButton } from '$lib/ui';
  import Pencil from '@lucide/svelte/icons/pencil';
  import FileChip from '../FileChip.svelte';
  import GrowingText from '../GrowingText.svelte';
  import { chat } from '../state/chat.svelte';
  import CopyButton from './CopyButton.svelte';
  import Versions from './Versions.svelte';

  let { entry }: { entry: core.Entry } = $props();
  let editing = $state(false);
  let edited = $state('');

  function edit(): void {
    [edited, editing] = [entry.message.text, true];
  }

  async function save(): Promise<void> {
    if (edited.trim() && (await chat.change((id) => Edit(id, entry.id, edited)))) editing = false;
  }
</script>

<article class="question" aria-label="You">
  {#if entry.message.attachments?.length}
    <div class="files">{#each entry.message.attachments as path, index (index)}<FileChip {path} />{/each}</div>
  {/if}
  {#if editing}
    <div class="editor" data-own-escape>
      <GrowingText label="Edit your message" bind:value={edited} onenter={save} onkeydown={({ key }) => key === 'Escape' && (editing = false)} />
      <div class="buttons">
        <span class="muted small">The earlier version is kept.</span>
        <Button size="small" onclick={() => (editing = false)}>Cancel</Button>
        <Button size="small" variant="primary" disabled={!edited.trim()} onclick={save}>Save and send</Button>
      </div>
    </div>
  {:else}
    {#if entry.message.text}<p class="bubble selectable" dir="auto">{entry.message.text}</p>{/if}
    <div class="actions">
      <span class="on-hover">
        <CopyButton label="Copy your message" text={entry.message.text} />
        <IconButton icon={Pencil} label="Edit" size="small" disabled={chat.running} onclick={edit} />
      </span>
      <Versions {entry} />
    </div>
  {/if}
</article>

<style>
  .question { display: flex; flex-direction: column; align-items: flex-end; gap: var(--space-1); margin-top: var(--space-3); }
  .files { display: flex; flex-wrap: wrap; justify-content: flex-end; gap: var(--space-1); max-width: 100%; }
  .bubble { max-width: 86%; max-height: 60vh; padding: 9px 15px; overflow-y: auto; border-radius: var(--radius-large); background: var(--bg-hover); font-size: var(--text-read); white-space: pre-wrap; overflow-wrap: anywhere; }
  .actions, .on-hover { display: flex; }
  .question:not(:hover, :focus-within) .on-hover { opacity: 0; }
  .editor { width: 100%; margin-bottom: var(--space-3); border: 1px solid var(--accent); border-radius: var(--radius-large); background: var(--bg-raised); }
  .buttons { display: flex; align-items: center; gap: var(--space-2); padding: 0 10px 10px var(--space-4); }
  .buttons span { flex: 1; }
</style>
