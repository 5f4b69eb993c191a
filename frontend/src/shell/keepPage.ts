import { OpenLink } from '$go/desktop/Shell';
import { attempt } from '$lib/backend';

/** Stops everything that would take the web view to another page. Links open in the system's browser. */
export function keepPage(): void {
  const linkAt = (event: Event): Element | null => (event.target instanceof Element ? event.target.closest('a[href]') : null);
  for (const type of ['click', 'auxclick'] as const) {
    addEventListener(type, (event) => {
      const link = linkAt(event);
      if (!link) return;
      event.preventDefault();
      if (event.button < 2) void attempt(() => OpenLink(link.getAttribute('href') ?? ''));
    }, true);
  }

  // Plain text may be dropped into a field. A web view would open anything else, also when a quick drop follows
  // dragenter with no dragover between.
  for (const type of ['dragenter', 'dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      const opens = event.dataTransfer?.types.some((kind) => kind === 'Files' || kind === 'text/uri-list');
      if (opens || !isField(event.target)) event.preventDefault();
    });
  }
  addEventListener('submit', (event) => event.preventDefault());

  // The web view's own menu is for editing text. Elsewhere it offers Back, Reload and Open Link.
  addEventListener('contextmenu', (event) => {
    if (linkAt(event) || (!isField(event.target) && getSelection()?.isCollapsed)) event.preventDefault();
  });
}

function isField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}
