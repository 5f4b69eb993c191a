import type { Token } from 'marked';
import { markdown } from './syntax';

/** New text can still change this many blocks: a "2" after a list is a paragraph until its dot arrives. */
const UNSETTLED = 2;

/**
 * Makes a function that splits Markdown into blocks. While the text only grows it reads just the last blocks again,
 * and an unchanged block keeps its identity, so that it is not drawn again.
 */
export function blockSplitter(): (text: string) => Token[] {
  let settledText = '';
  let settled: Token[] = [];
  let last: Token[] = [];

  return (written) => {
    const text = written.replace(/\r\n?/g, '\n');
    if (!text.startsWith(settledText)) [settledText, settled] = ['', []];
    const tail = markdown.lexer(text.slice(settledText.length));
    const fresh = tail.filter((token) => token.type !== 'space');
    last = [...settled, ...fresh].map((token, index) => (last[index]?.raw === token.raw && last[index].type === token.type ? last[index] : token));

    const firstOpen = fresh.at(-UNSETTLED);
    if (firstOpen) {
      const done = tail.slice(0, tail.indexOf(firstOpen)).map((token) => token.raw).join('');
      if (done.endsWith('\n') && text.startsWith(done, settledText.length)) {
        settledText += done;
        settled = last.slice(0, -UNSETTLED);
      }
    }
    return last;
  };
}
