export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'place';
  text: string;
}

/** The lines of one file's unified diff, for people: without its header, and with each place in words. */
export function diffLines(diff: string): DiffLine[] {
  const lines = diff.replace(/\n$/, '').split('\n');
  const hasHeader = lines[0]?.startsWith('--- ') && lines[1]?.startsWith('+++ ');
  return lines.slice(hasHeader ? 2 : 0).map((text) => {
    const start = /^@@ -\S+ \+(\d+)/.exec(text)?.[1];
    if (start) return { kind: 'place', text: `Line ${Math.max(1, Number(start))}` };
    if (text.startsWith('\\ ')) return { kind: 'place', text: text.slice(2) };
    return { kind: text.startsWith('+') ? 'added' : text.startsWith('-') ? 'removed' : 'same', text };
  });
}
