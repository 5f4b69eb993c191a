import { attempt } from '$lib/backend';
import { nav } from '$lib/navigation.svelte';
import { OnFileDrop, OnFileDropOff } from '$runtime';
import { addToDraft } from '../features/chat/state/drafts.svelte';
import { addDocuments } from '../features/documents/add';

type Zone = 'composer' | 'window';

/** Where files that are being dragged would land. */
export const dragging = $state<{ over?: Zone }>({});

const zoneAt = (x: number, y: number): Zone => (document.elementFromPoint(x, y)?.closest('[data-drop=composer]') ? 'composer' : 'window');

/** Takes dropped files: on the composer for that conversation alone, and anywhere else into the documents. */
export function acceptDrops(): () => void {
  const stop = new AbortController();
  const listen = (type: keyof WindowEventMap & `dr${string}`, listener: (event: DragEvent) => unknown): void => addEventListener(type, listener, stop);
  // The pointer enters the next element before it leaves the last, so the window is left when the count is 0.
  let depth = 0;
  let fromPage = false;
  const end = (): void => void ([depth, dragging.over] = [0, undefined]);
  const hover = ({ dataTransfer, clientX, clientY }: DragEvent): void => {
    if (!fromPage && dataTransfer?.types.some((type) => type === 'Files' || type === 'text/uri-list')) dragging.over = zoneAt(clientX, clientY);
  };

  listen('dragstart', () => (fromPage = true));
  listen('dragend', () => (fromPage = false));
  listen('dragenter', () => depth++);
  listen('dragenter', hover);
  listen('dragover', hover);
  listen('dragleave', () => --depth <= 0 && end());
  listen('drop', end);

  // A page never learns the paths of dropped files: they come from Wails.
  OnFileDrop((x, y, dropped) => {
    const paths = dropped.filter(Boolean);
    end();
    if (paths.length === 0) return;
    if (zoneAt(x, y) === 'window') return void attempt(() => addDocuments(paths));
    addToDraft(nav.conversation, { attachments: paths });
    document.querySelector<HTMLElement>('[data-drop=composer] textarea')?.focus();
  }, false);

  return () => {
    stop.abort();
    OnFileDropOff();
  };
}
