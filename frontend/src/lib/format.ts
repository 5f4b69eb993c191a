import type { core } from '$go/models';

/** "1.2 GB", in the decimal units that downloads and disks are sold in. */
export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  let step = 0;
  for (; bytes >= 999.5 && step < units.length - 1; step++) bytes /= 1000;
  return `${step > 0 && bytes < 9.95 ? bytes.toFixed(1) : Math.round(bytes)} ${units[step]}`;
}

/** "1 file", "1,200 files". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** "40 seconds", "3 minutes", "1.5 hours". */
export function formatDuration(seconds: number): string {
  if (seconds < 59.5) return plural(Math.max(1, Math.round(seconds)), 'second');
  if (seconds < 3570) return plural(Math.round(seconds / 60), 'minute');
  return plural(Math.round(seconds / 360) / 10, 'hour');
}

/** "120 MB of 2.0 GB · 3 minutes left". */
export function formatProgress({ done, total, unit, secondsLeft }: core.Progress): string {
  const amount = (n: number): string => (unit === 'bytes' ? formatBytes(n) : n.toLocaleString('en'));
  const suffix = unit && unit !== 'bytes' ? ` ${unit}` : '';
  const parts: string[] = [];
  if (total > 0) parts.push(`${amount(done)} of ${amount(total)}${suffix}`);
  else if (done > 0) parts.push(amount(done) + suffix);
  if (secondsLeft) parts.push(`${formatDuration(secondsLeft)} left`);
  return parts.join(' · ');
}

/** A day, from Unix milliseconds. */
export function formatDate(time: number): string {
  return new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });
}

/** The last part of a path of any system. */
export function fileName(path: string): string {
  return path.split(/[/\\]/).findLast((part) => part !== '') ?? path;
}

/** A path without its last part. */
export function folderOf(path: string): string {
  return path.replace(/[/\\]?[^/\\]+[/\\]*$/, '') || path.slice(0, 1);
}

/** "page 3", or '' for a format without pages. */
export function pageLabel(source: Pick<core.Source, 'page' | 'paged'>): string {
  return source.paged ? `page ${source.page}` : '';
}

export const isMac = navigator.userAgent.includes('Mac');

/** A key with this system's command modifier: "Ctrl+K" or "⌘K". */
export function shortcut(key: string): string {
  return isMac ? `⌘${key}` : `Ctrl+${key}`;
}

/** "lease.pdf, page 3". */
export function sourceLabel(source: core.Source): string {
  return [fileName(source.path), pageLabel(source)].filter(Boolean).join(', ');
}

/** Whether text holds every word of query, whatever the case and the accents. */
export function matches(text: string, query: string): boolean {
  const plain = (words: string): string => words.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return plain(query).split(/\s+/).every((word) => plain(text).includes(word));
}

/** A remedy as the window words it: a command that it offers as a second way is for the terminal. */
export function withoutCommand(remedy: string): string {
  return remedy.replace(/,? or (?:run |with |from )?`hearth [^`]*`,?/g, '');
}
