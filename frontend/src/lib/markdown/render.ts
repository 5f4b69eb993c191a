import type { core } from '$go/models';
import DOMPurify from 'dompurify';
import type { Token } from 'marked';
import { sourceLabel } from '../format';
import { markdown } from './syntax';

/** Gives the source of a number, if that passage was retrieved. */
export type FindSource = (number: number) => core.Source | undefined;

// No tag here can load anything, take input or carry a style.
const SAFE = {
  ALLOWED_TAGS: 'p br hr h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code a em strong del b i u sub sup kbd span table thead tbody tr th td'.split(' '),
  ALLOWED_ATTR: ['href', 'start', 'align', 'data-maths', 'data-citation', 'data-language'],
  ADD_URI_SAFE_ATTR: ['start', 'align', 'data-maths', 'data-language'],
  ALLOW_DATA_ATTR: false,
  ALLOWED_URI_REGEXP: /^(https?:\/\/|mailto:)/i,
};

/** Turns one block into safe elements. Code and formulas are plain text until decorate.ts has seen them. */
export function renderBlock(block: Token, findSource: FindSource): DocumentFragment {
  const content = DOMPurify.sanitize(markdown.parser([block]), { ...SAFE, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
  for (const link of content.querySelectorAll('a')) {
    // The words of a link may lie about where it leads.
    if (link.hasAttribute('href')) link.title = link.getAttribute('href') ?? '';
    else link.replaceWith(...link.childNodes);
  }
  for (const mark of content.querySelectorAll('[data-citation]')) mark.replaceWith(...citations(mark.textContent, findSource));
  for (const table of content.querySelectorAll('table')) wrap(table, 'table');
  for (const pre of content.querySelectorAll('pre')) addCodeBar(pre);
  return content;
}

function citations(written: string, findSource: FindSource): (Node | string)[] {
  const numbers = written.match(/\d+/g)?.map(Number) ?? [];
  if (!numbers.some((number) => findSource(number))) return [written];
  return numbers.map((number) => {
    const source = findSource(number);
    if (!source) return `[${number}]`;
    const button = element('button', 'citation', String(number));
    button.dataset.source = String(number);
    button.title = sourceLabel(source);
    button.setAttribute('aria-label', `Source ${number}: ${button.title}`);
    return button;
  });
}

function addCodeBar(pre: HTMLElement): void {
  const copy = element('button', 'copy', 'Copy');
  copy.setAttribute('aria-label', 'Copy the code');
  const bar = element('div', 'bar');
  bar.append(element('span', 'language', pre.dataset.language), copy);
  wrap(pre, 'code').prepend(bar);
}

function wrap(inner: Element, className: string): HTMLElement {
  const outer = element('div', className);
  inner.replaceWith(outer);
  outer.append(inner);
  return outer;
}

function element(tag: string, className: string, textContent = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent });
}
