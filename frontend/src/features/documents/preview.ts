/** A stretch of a preview, marked where it is one of the words searched for. */
export interface Piece {
  text: string;
  marked: boolean;
}

const LEAD = 60;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;

/** A passage on one line, from shortly before its longest keyword. Keywords hold only letters, digits and marks. */
export function preview(passage: string, keywords: string[]): Piece[] {
  let text = passage.replace(/\s+/g, ' ');
  if (keywords.length === 0) return [{ text, marked: false }];
  const patterns = keywords
    .toSorted((a, b) => b.length - a.length)
    .map((word) => (UNSPACED.test(word) ? word : `(?<![\\p{L}\\p{N}])${word}\\p{L}{0,${word.length > 3 ? 3 : 0}}(?![\\p{L}\\p{N}])`));
  const at = patterns.map((pattern) => text.search(new RegExp(pattern, 'iu'))).find((index) => index >= 0) ?? 0;
  if (at > 2 * LEAD) text = `…${text.slice(at - LEAD, at).replace(/^\S* |^[\uDC00-\uDFFF]/, '')}${text.slice(at)}`;
  return text
    .split(new RegExp(`(${patterns.join('|')})`, 'iu'))
    .map((piece, index) => ({ text: piece, marked: index % 2 === 1 }))
    .filter((piece) => piece.text !== '');
}
