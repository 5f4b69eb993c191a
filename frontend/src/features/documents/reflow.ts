const PARAGRAPH = '\u2029';
const LIST_ITEM = /^([•▪◦‣–*-]|\(?\w{1,2}[.)])\s/u;
const SENTENCE_END = /[.!?:。]["”’)]?$/u;

/**
 * Joins the lines that a PDF broke only because its page was full, so that the text wraps to the panel. The pieces
 * are consecutive stretches of one page.
 */
export function reflow(pieces: string[]): string[] {
  const lines = pieces.join('').split('\n');
  const lengths = lines.map((line) => line.length).sort((a, b) => a - b);
  const full = Math.max(30, lengths[Math.floor(lengths.length * 0.7)] ?? 0);

  // Each break becomes exactly one character, so that the pieces can be cut apart again.
  function breakBetween(line: string, next: string): string {
    const listed = LIST_ITEM.test(next);
    if (SENTENCE_END.test(line)) return line.length < full * 0.9 || listed ? PARAGRAPH : ' ';
    const runsOn = line.length > full * 0.75 && (/^\p{Ll}/u.test(next) || !/\d$/.test(line));
    return runsOn && !listed ? ' ' : '\n';
  }
  const text = lines.map((line, index) => (index === 0 ? '' : breakBetween(lines[index - 1] ?? '', line)) + line).join('');
  let at = 0;
  return pieces.map((piece) => text.slice(at, (at += piece.length)).replaceAll(PARAGRAPH, '\n\n'));
}
