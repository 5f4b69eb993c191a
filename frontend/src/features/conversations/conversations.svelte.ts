import { SaveText, ShowInFolder } from '$go/desktop/Shell';
import type { chat } from '$go/models';
import { Delete, Export, List } from '$go/service/Chats';
import { attempt, live } from '$lib/backend';
import { fileName } from '$lib/format';
import { nav } from '$lib/navigation.svelte';
import { confirm, toast, type Action } from '$lib/ui';
import Braces from '@lucide/svelte/icons/braces';
import Download from '@lucide/svelte/icons/download';
import Pencil from '@lucide/svelte/icons/pencil';
import Trash from '@lucide/svelte/icons/trash-2';
import { takeDraft } from '../chat/state/drafts.svelte';

export const conversations = live('conversations', List);

/** The conversation whose title is being asked for. */
export const renaming = $state<{ conversation?: chat.Conversation }>({});

/** What can be done to a conversation, for its menus and the commands. */
export function actionsFor(conversation: chat.Conversation): (Action & { slash?: string })[] {
  return [
    { label: 'Rename', slash: 'rename', icon: Pencil, run: () => (renaming.conversation = conversation) },
    { label: 'Export as Markdown', slash: 'export', icon: Download, run: () => save(conversation, 'markdown', 'md') },
    { label: 'Export as JSON', icon: Braces, run: () => save(conversation, 'json', 'json') },
    { label: 'Delete', slash: 'delete', icon: Trash, danger: true, run: () => remove(conversation) },
  ];
}

function save({ id, title }: chat.Conversation, format: string, ending: string): Promise<boolean> {
  return attempt(async () => {
    const path = await SaveText('Export the conversation', `${title}.${ending}`, await Export(id, format));
    if (path) toast(`Saved ${fileName(path)}`, { action: { label: 'Show in folder', run: () => attempt(() => ShowInFolder(path)) } });
  });
}

async function remove({ id, title }: chat.Conversation): Promise<void> {
  const message = `“${title}” will be deleted for good. Your files are not touched.`;
  if (!(await confirm({ title: 'Delete this conversation?', message, action: 'Delete', danger: true }))) return;
  if (!(await attempt(() => Delete(id)))) return;
  takeDraft(id);
  if (nav.conversation !== id) return;
  nav.conversation = '';
  nav.closePanel();
}
