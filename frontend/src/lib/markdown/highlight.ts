import { createCssVariablesTheme, createHighlighterCoreSync, type GrammarState, type ThemedToken } from 'shiki/core';
import { createOnigurumaEngine } from 'shiki/engine/oniguruma';
import { showError } from '../backend';
import { languages } from './languages';

/** Longer code stays plain: colouring it would hold up the window. */
const MOST_CHARACTERS = 30_000;
/** Lines are coloured for this long at a time, and the rest is plain meanwhile. */
const SLICE_MS = 8;

const theme = createCssVariablesTheme({ name: 'hearth', variablePrefix: '--code-' });
// WebKit's own regular expressions are slow with these grammars.
const shiki = createHighlighterCoreSync({ themes: [theme], langs: [], engine: await createOnigurumaEngine(import('shiki/wasm')) });

/** The whole lines of the code that was coloured last. While it streams, only what follows them is read. */
let known: { lang: string; text: string; lines: ThemedToken[][]; state?: GrammarState } | undefined;

/** Colours the text of a code element, once its language has loaded. */
export function highlight(code: HTMLElement, name: string): void {
  const language = languages.find(({ names }) => names.split(' ').includes(name.toLowerCase()));
  const lang = language?.names.split(' ')[0];
  if (!language || !lang || code.textContent.length > MOST_CHARACTERS) return;
  if (shiki.getLoadedLanguages().includes(lang)) paint(code, lang);
  else shiki.loadLanguage(language.load).then(() => code.isConnected && paint(code, lang)).catch(showError);
}

function paint(code: HTMLElement, lang: string): void {
  const text = code.textContent;
  let done = known?.lang === lang && text.startsWith(known.text) ? known : { lang, text: '', lines: [] };
  const plain = new Text(text.slice(done.text.length));
  code.replaceChildren(...done.lines.map(wholeLine), plain);

  function colourLine(): void {
    const line = plain.data.split('\n', 1)[0] ?? '';
    const { tokens, grammarState } = shiki.codeToTokens(line, { lang, theme: 'hearth', grammarState: done.state, tokenizeMaxLineLength: 400 });
    if (line.length === plain.length) {
      plain.before(...tokens.flat().map(coloured));
    } else {
      plain.before(wholeLine(tokens.flat()));
      known = done = { lang, text: `${done.text}${line}\n`, lines: [...done.lines, tokens.flat()], state: grammarState };
    }
    plain.deleteData(0, line.length + 1);
  }

  function colourSlice(): void {
    for (const until = performance.now() + SLICE_MS; plain.length > 0 && performance.now() < until; ) colourLine();
    if (plain.length > 0) setTimeout(() => plain.isConnected && colourSlice());
    else plain.remove();
  }
  colourSlice();
}

/** A line is a block of its own, so that colouring one does not lay out all the others again. */
function wholeLine(tokens: ThemedToken[]): HTMLElement {
  const line = document.createElement('span');
  line.className = 'line';
  line.append(...tokens.map(coloured), '\n');
  return line;
}

function coloured({ content, color }: ThemedToken): HTMLElement | string {
  if (!color || color === theme.colors?.['editor.foreground']) return content;
  const element = document.createElement('span');
  element.textContent = content;
  element.style.color = color;
  return element;
}
