import { createCssVariablesTheme, createHighlighterCoreSync, type GrammarState, type ThemedToken } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import { showError } from '../backend';
import { languages } from './languages';

/** Longer code stays plain: colouring it would hold up the window. */
const MOST_CHARACTERS = 30_000;

const theme = createCssVariablesTheme({ name: 'hearth', variablePrefix: '--code-' });
const shiki = createHighlighterCoreSync({ themes: [theme], langs: [], engine: createJavaScriptRegexEngine({ forgiving: true }) });

/** The whole lines of the code that was coloured last. While it streams, only what follows them is read. */
let known: { lang: string; text: string; lines: ThemedToken[][]; state?: GrammarState } = { lang: '', text: '', lines: [] };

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
  if (known.lang !== lang || !text.startsWith(known.text)) known = { lang, text: '', lines: [] };
  const read = (part: string) => shiki.codeToTokens(part, { lang, theme: 'hearth', grammarState: known.state, tokenizeMaxLineLength: 1000 });

  const lastLine = text.lastIndexOf('\n') + 1;
  if (lastLine > known.text.length) {
    const { tokens, grammarState } = read(text.slice(known.text.length, lastLine - 1));
    known = { lang, text: text.slice(0, lastLine), lines: [...known.lines, ...tokens], state: grammarState };
  }
  const painted = document.createDocumentFragment();
  [...known.lines, ...read(text.slice(lastLine)).tokens].forEach((line, index) => {
    if (index > 0) painted.append('\n');
    painted.append(...line.map(span));
  });
  code.replaceChildren(painted);
}

function span({ content, color }: ThemedToken): HTMLElement {
  const element = document.createElement('span');
  element.textContent = content;
  element.style.color = color ?? '';
  return element;
}
