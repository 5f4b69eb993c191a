<!-- What `@` and `/` offer above the composer. -->
<script lang="ts">
  import { fileName, folderOf, matches } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import OptionList, { type Option } from '$lib/ui/OptionList.svelte';
  import FileText from '@lucide/svelte/icons/file-text';
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import { commands } from '../../../shell/commands';
  import { chat } from '../state/chat.svelte';
  import { documentPaths } from '../state/documents';
  import { addToDraft, changeDraft, draftOf } from '../state/drafts.svelte';
  import { triggerAt } from './trigger';

  const MOST_DOCUMENTS = 30;

  let { caret, activeOption = $bindable() }: { caret: number; activeOption?: string } = $props();
  let list = $state<OptionList>();
  let dismissedAt = $state<string>();
  const text = $derived(draftOf(nav.conversation).text);
  const trigger = $derived(text === dismissedAt ? undefined : triggerAt(text, caret));

  const options = $derived.by((): Option[] => {
    if (!trigger) return [];
    if (trigger.mark === '/') {
      return commands().filter(({ slash }) => slash?.startsWith(trigger.query.toLowerCase())).map((command) => ({ ...command, hint: `/${command.slash}` }));
    }
    const found = (documentPaths.value ?? []).filter((path) => matches(fileName(path), trigger.query)).slice(0, MOST_DOCUMENTS).map((path) => ({
      label: fileName(path), hint: fileName(folderOf(path)), icon: FileText, run: () => addToDraft(nav.conversation, { attachments: [path] }),
    }));
    return trigger.query ? found : [...found, { label: 'Attach another file…', icon: Paperclip, run: () => chat.attachFiles() }];
  });

  function pick(option: Option): void {
    if (trigger) changeDraft(nav.conversation, { text: text.slice(0, trigger.start) + text.slice(trigger.start + 1 + trigger.query.length) });
    option.run();
  }

  /** Takes the composer's key if it is meant for the list. */
  export function press(event: KeyboardEvent): void {
    if (list && event.key === 'Escape') dismissedAt = text;
    else list?.press(event);
  }
</script>

{#if options.length > 0}
  <div class="popover">
    <OptionList bind:this={list} bind:activeOption label={trigger?.mark === '/' ? 'Commands' : 'Documents'} {options} onpick={pick} />
  </div>
{/if}

<style>
  div { position: absolute; bottom: calc(100% + 6px); left: 0; width: 380px; max-width: 100%; max-height: min(300px, 38vh); }
</style>
