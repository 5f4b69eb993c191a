<!-- Searches conversations and commands. -->
<script lang="ts">
  import type { chat } from '$go/models';
  import { Search } from '$go/service/Chats';
  import { showError } from '$lib/backend';
  import { formatDate, matches } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import OptionList, { type Option } from '$lib/ui/OptionList.svelte';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import SearchIcon from '@lucide/svelte/icons/search';
  import { Dialog } from 'bits-ui';
  import { commands } from './commands';

  const [RECENT, MOST_FOUND] = [4, 50];

  let { onclose }: { onclose: () => void } = $props();
  let query = $state('');
  let found = $state.raw<chat.Conversation[]>();
  let list = $state<OptionList>();
  let activeOption = $state<string>();

  $effect(() => {
    const asked = query;
    Search(asked).then((result) => asked === query && (found = result.slice(0, asked.trim() ? MOST_FOUND : RECENT)), showError);
  });

  const options = $derived.by((): Option[] => {
    const conversations = (found ?? []).map(({ id, title, snippet, updated }) => ({
      group: 'Conversations', label: title, detail: snippet, hint: formatDate(updated), icon: MessageSquare, run: () => nav.openConversation(id),
    }));
    const fitting = commands().filter(({ label }) => matches(label, query)).map((command) => ({ ...command, group: 'Commands' }));
    return query.trim() ? [...fitting, ...conversations] : [...conversations, ...fitting];
  });

  function pick(option: Option): void {
    onclose();
    // After the dialog has given the focus back, so that the command can move it.
    setTimeout(option.run);
  }
</script>

<Dialog.Root open onOpenChange={onclose}>
  <Dialog.Portal>
    <Dialog.Overlay class="scrim" />
    <Dialog.Content class="dialog palette" aria-label="Search and commands">
      <label>
        <SearchIcon size={17} />
        <input
          aria-label="Search conversations and commands"
          aria-activedescendant={activeOption}
          placeholder="Search conversations and commands"
          spellcheck="false"
          bind:value={query}
          onkeydown={(event) => event.isComposing || list?.press(event)}
        />
        <kbd>Esc</kbd>
      </label>
      <div class="results">
        <OptionList bind:this={list} bind:activeOption label="Results" {options} onpick={pick} />
        {#if found && options.length === 0}<p class="muted">Nothing matches “{query}”.</p>{/if}
      </div>
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global(.dialog.palette) { width: min(600px, calc(100vw - 32px)); max-height: min(500px, 76vh); margin-top: 12vh; }
  label { display: flex; align-items: center; gap: 10px; padding: 0 var(--space-4); border-bottom: 1px solid var(--border); color: var(--text-faint); }
  input { flex: 1; min-width: 0; height: 50px; border: 0; outline: none; background: none; color: var(--text); font-size: var(--text-read); }
  .results { padding: var(--space-1) var(--space-2) var(--space-2); overflow-y: auto; }
  p { padding: var(--space-5); overflow-wrap: anywhere; text-align: center; }
</style>
