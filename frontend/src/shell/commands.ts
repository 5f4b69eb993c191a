import { Quit } from '$go/desktop/Shell';
import { shortcut } from '$lib/format';
import { nav } from '$lib/navigation.svelte';
import { setSetting } from '$lib/settings';
import type { Action } from '$lib/ui';
import CircleStop from '@lucide/svelte/icons/circle-stop';
import Cpu from '@lucide/svelte/icons/cpu';
import FilePlus from '@lucide/svelte/icons/file-plus';
import Files from '@lucide/svelte/icons/files';
import OctagonX from '@lucide/svelte/icons/octagon-x';
import PanelLeft from '@lucide/svelte/icons/panel-left';
import Paperclip from '@lucide/svelte/icons/paperclip';
import Power from '@lucide/svelte/icons/power';
import RefreshCw from '@lucide/svelte/icons/refresh-cw';
import ScrollText from '@lucide/svelte/icons/scroll-text';
import SquarePen from '@lucide/svelte/icons/square-pen';
import SunMoon from '@lucide/svelte/icons/sun-moon';
import { stopEverything } from '../features/activity/activity';
import { chat } from '../features/chat/state/chat.svelte';
import { actionsFor } from '../features/conversations/conversations.svelte';
import { chooseFiles } from '../features/documents/add';
import { sections } from '../features/settings/sections';
import { layout } from './layout.svelte';

/** Something that the palette offers, and the composer too if it has a slash name. */
export interface Command extends Action {
  slash?: string;
  hint?: string;
}

/** The commands that apply now. */
export function commands(): Command[] {
  const otherTheme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  return [
    { label: 'New chat', slash: 'new', hint: shortcut('N'), icon: SquarePen, run: () => nav.newChat() },
    ...(layout.showsChat ? chatCommands() : []),
    { label: 'Add documents', slash: 'add', icon: FilePlus, run: chooseFiles },
    { label: 'Documents', slash: 'documents', icon: Files, run: () => nav.go('documents') },
    { label: 'Activity', slash: 'activity', icon: ScrollText, run: () => nav.go('activity') },
    { label: 'Stop everything', icon: OctagonX, run: stopEverything },
    ...sections.map(({ id, label, icon }) => ({
      label: `Settings: ${label}`, slash: id === 'general' ? 'settings' : undefined, icon, run: () => nav.openSettings(id),
    })),
    { label: `Switch to the ${otherTheme} theme`, icon: SunMoon, run: () => setSetting('appearance.theme', otherTheme) },
    { label: 'Show or hide the sidebar', hint: shortcut('B'), icon: PanelLeft, run: () => layout.toggleSidebar() },
    { label: 'Quit Hearth', icon: Power, run: Quit },
  ];
}

function chatCommands(): Command[] {
  const always: Command[] = [
    { label: 'Attach files', slash: 'attach', icon: Paperclip, run: () => chat.attachFiles() },
    { label: 'Choose a model', slash: 'model', icon: Cpu, run: () => (chat.pickingModel = true) },
  ];
  if (!chat.conversation) return always;
  return [
    ...always,
    chat.running
      ? { label: 'Stop', slash: 'stop', hint: 'Esc', icon: CircleStop, run: () => chat.stop() }
      : { label: 'Answer again', slash: 'retry', icon: RefreshCw, run: () => chat.retryLast() },
    ...actionsFor(chat.conversation).map((action) => ({ ...action, label: `This chat: ${action.label}` })),
  ];
}
