<!-- Under the composer of a new chat: the next step for someone who has no model or no documents yet. -->
<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import { Button } from '$lib/ui';
  import Cpu from '@lucide/svelte/icons/cpu';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import { chooseFiles } from '../documents/add';
  import { status } from '../documents/status';
  import { choices } from './state/chat.svelte';
</script>

<div>
  {#if choices.value?.models.length === 0}
    <p>Hearth needs a model before it can answer.</p>
    <Button variant="primary" icon={Cpu} onclick={() => nav.openSettings('models')}>Set up a model</Button>
  {:else if status.value?.files === 0}
    <p>Drop files or folders on this window, and Hearth answers from them, with sources.</p>
    <Button icon={FilePlus} onclick={chooseFiles}>Add documents</Button>
  {:else if status.value}
    <p>Hearth looks through your documents as you ask. Type <kbd>@</kbd> to pick one, or <kbd>/</kbd> for commands.</p>
  {/if}
</div>

<style>
  div { display: flex; flex: 1.15; flex-direction: column; align-items: center; gap: var(--space-3); padding: var(--space-1) var(--space-6); color: var(--text-muted); font-size: var(--text-sm); text-align: center; }
</style>
