/** A word before the caret that asks for suggestions. */
export interface Trigger {
  mark: '@' | '/';
  query: string;
  /** Where its mark stands in the text. */
  start: number;
}

/** `/` counts only as the whole message, and `@` only at the start of a word: paths and mail addresses are text. */
export function triggerAt(text: string, caret: number): Trigger | undefined {
  if (/^\/\w*$/.test(text)) return { mark: '/', query: text.slice(1), start: 0 };
  const start = text.lastIndexOf('@', caret - 1);
  const query = text.slice(start + 1, caret);
  if (start < 0 || start >= caret || /\s/.test(query) || /\S/.test(text.charAt(start - 1))) return undefined;
  return { mark: '@', query, start };
}
