import { isMac } from '$lib/format';
import { nav } from '$lib/navigation.svelte';
import { chat } from '../features/chat/state/chat.svelte';
import { layout } from './layout.svelte';

const withCommandKey: Record<string, () => unknown> = {
  k: () => (layout.paletteOpen = !layout.paletteOpen),
  f: () => (layout.paletteOpen = true),
  n: () => nav.newChat(),
  b: () => layout.toggleSidebar(),
  ',': () => nav.openSettings(),
};

/** The window's own keys. It must see them first, while a menu that Esc is about to close is still there. */
export function pressKey(event: KeyboardEvent): void {
  if (event.isComposing) return;
  if (event.key === 'Escape') return escape();
  const act = withCommandKey[event.key.toLowerCase()];
  if (!act || !(isMac ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  if (!document.querySelector('.dialog:not(.palette)')) act();
}

/** Esc ends one thing: the nearest. */
function escape(): void {
  const focused = document.activeElement;
  if (document.querySelector('.dialog, .popover') || focused?.closest('[data-own-escape]')) return;
  if (layout.floatingOpen) layout.floatingOpen = false;
  else if (chat.running && layout.showsChat && !focused?.closest('aside')) chat.stop();
  else nav.closePanel();
}
