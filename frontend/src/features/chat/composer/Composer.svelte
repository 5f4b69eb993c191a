<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import { IconButton } from '$lib/ui';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Clock from '@lucide/svelte/icons/clock';
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Square from '@lucide/svelte/icons/square';
  import { dragging } from '../../../shell/drop.svelte';
  import ChatCapabilities from '../../capabilities/ChatCapabilities.svelte';
  import WorkspacePicker from '../../safety/WorkspacePicker.svelte';
  import GrowingText from '../GrowingText.svelte';
  import { chat } from '../state/chat.svelte';
  import { changeDraft, draftOf } from '../state/drafts.svelte';
  import Attachments from './Attachments.svelte';
  import ContextMeter from './ContextMeter.svelte';
  import ModelPicker from './ModelPicker.svelte';
  import Suggestions from './Suggestions.svelte';

  let field = $state<HTMLTextAreaElement>();
  let suggestions = $state<Suggestions>();
  let caret = $state(0);
  let activeOption = $state<string>();
  const draft = $derived(draftOf(nav.conversation));
  const ready = $derived(draft.text.trim() !== '' || draft.attachments.length > 0);
  const placeholder = $derived(chat.running ? 'Add a message for the next step' : draft.attachments.length > 0 ? 'Ask about the attached files' : 'Ask anything');

  const noteCaret = (): number => (caret = field?.selectionStart ?? 0);

  function send(): void {
    if (ready) void chat.send();
    field?.focus();
  }

  function stop(): void {
    chat.stop();
    field?.focus();
  }

  $effect(() => {
    if (nav.moves) field?.focus();
  });
</script>

<div class="dock">
  {#each chat.session?.live?.queue ?? [] as text, index (index)}
    <p class="queued"><Clock size={14} /><span>Queued</span><span class="truncate">{text}</span></p>
  {/each}
  <div class={['composer', { raised: dragging.over }]} data-drop="composer">
    <Suggestions bind:this={suggestions} bind:activeOption {caret} />
    <Attachments />
    <GrowingText
      label="Message"
      {placeholder}
      aria-activedescendant={activeOption}
      bind:element={field}
      bind:value={() => draft.text, (text) => changeDraft(nav.conversation, { text })}
      onenter={send}
      onkeydown={(event) => suggestions?.press(event)}
      oninput={noteCaret}
      onkeyup={noteCaret}
      onclick={noteCaret}
    />
    <div class="tools">
      <IconButton icon={Paperclip} label="Attach files" onclick={() => chat.attachFiles()} />
      <ChatCapabilities conversation={nav.conversation} bind:toolsOff={chat.toolsOff} />
      <WorkspacePicker />
      <span class="gap"></span>
      <ContextMeter />
      <ModelPicker onclose={() => field?.focus()} />
      {#if chat.running}
        <button class="round stop" aria-label="Stop" title="Stop (Esc)" onclick={stop}><Square size={12} fill="currentColor" /></button>
      {/if}
      {#if ready || !chat.running}
        <button class="round send" aria-label="Send" title="Send (Enter)" disabled={!ready} onclick={send}><ArrowUp size={18} /></button>
      {/if}
    </div>
    {#if dragging.over}
      <p class={['drop', { active: dragging.over === 'composer' }]}><Paperclip size={17} />Drop here for this conversation only</p>
    {/if}
  </div>
</div>

<style>
  .dock { width: min(100% - 32px, var(--column) + 16px); margin: 0 auto var(--space-4); }
  .queued { display: flex; align-items: center; gap: var(--space-2); margin: 0 var(--space-2) 6px; padding: 5px 10px; border-radius: var(--radius); background: var(--bg-hover); color: var(--text-muted); font-size: var(--text-sm); }
  .queued .truncate { color: var(--text); }
  .composer { position: relative; border: 1px solid var(--border-strong); border-radius: 18px; background: var(--bg-raised); box-shadow: var(--shadow-small); }
  .composer:has(:global(textarea:focus)) { border-color: var(--text-faint); }
  .raised { z-index: 26; }
  .tools { display: flex; align-items: center; gap: var(--space-1); padding: 2px var(--space-2) var(--space-2); }
  .gap { flex: 1; }
  .round { display: grid; flex: none; place-items: center; width: 32px; height: 32px; border-radius: 50%; }
  .send { background: var(--accent); color: var(--on-accent); }
  .send:hover { background: var(--accent-hover); }
  .send:disabled { background: var(--bg-active); color: var(--text-faint); }
  .stop { background: var(--text); color: var(--bg); }
  .drop { position: absolute; inset: -1px; display: flex; align-items: center; justify-content: center; gap: var(--space-2); border: 2px dashed var(--border-strong); border-radius: inherit; background: var(--bg-raised); color: var(--text-muted); font-weight: 500; pointer-events: none; }
  .active { border-color: var(--accent); background: var(--accent-soft); color: var(--accent-text); }
</style>
