/** Markdown as models write it: GitHub's, with maths and citations. Its HTML is not yet safe: see render.ts. */
import { Marked, type TokenizerAndRendererExtension } from 'marked';

const escape = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Tags that models use for want of Markdown. Any other stays text, so that `List<String>` is not lost. */
const HARMLESS_TAG = /^<\/?(br|sub|sup|kbd|u|b|i)\s*\/?>$/i;

// No formula spans a blank line, so a stray opener cannot swallow the rest of an answer.
const DISPLAY = String.raw`\$\$((?:(?!\n\s*\n)[^$])+)\$\$|\\\[((?:(?!\n\s*\n|\\\[)[^])+?)\\\]`;
// Dollars must hug their formula, which cannot begin like a price in a sentence, and no letter or digit may follow.
// So "$5 and $10" and "$HOME/$USER" stay text.
const INLINE = String.raw`\$(?![\s,.;:)]|[\d.,]+ [a-z]{2,}\b)((?:\\.|[^$\\\n${'`'}])+?)(?<![\s(/–-])\$(?!\w)|\\\(((?:(?!\\\().)+?)\\\)`;
const BLOCK_MATHS = new RegExp(String.raw`^ {0,3}(?:${DISPLAY}) *(?:\n|$)`);
const SPAN_MATHS = new RegExp(`^(?:${DISPLAY}|${INLINE})`);

const formula = (tex: string, display: boolean): string => `<span data-maths="${display ? 'display' : 'inline'}">${escape(tex.trim())}</span>`;

const blockMaths: TokenizerAndRendererExtension = {
  name: 'blockMaths',
  level: 'block',
  tokenizer(source) {
    const match = BLOCK_MATHS.exec(source);
    return match ? { type: 'blockMaths', raw: match[0], text: match[1] ?? match[2] } : undefined;
  },
  renderer: (token) => formula(token.text, true),
};

const spanMaths: TokenizerAndRendererExtension = {
  name: 'spanMaths',
  level: 'inline',
  start: (source) => source.match(/\$|\\[([]/)?.index,
  tokenizer(source) {
    const match = SPAN_MATHS.exec(source);
    if (!match) return undefined;
    const display = match[1] ?? match[2];
    return { type: 'spanMaths', raw: match[0], text: display ?? match[3] ?? match[4], display: display !== undefined };
  },
  renderer: (token) => formula(token.text, token.display),
};

const citation: TokenizerAndRendererExtension = {
  name: 'citation',
  level: 'inline',
  tokenizer(source) {
    const match = /^\[\d{1,5}(?:\s*[,;]\s*\d{1,5})*\](?!\()/.exec(source);
    return match && !this.lexer.state.inLink ? { type: 'citation', raw: match[0] } : undefined;
  },
  renderer: (token) => `<span data-citation>${token.raw}</span>`,
};

export const markdown = new Marked({
  gfm: true,
  breaks: true,
  extensions: [blockMaths, spanMaths, citation],
  tokenizer: {
    // "[1]: lease.pdf" is a list of sources, not a link's definition.
    def: () => undefined,
    html: () => undefined,
    tag(source) {
      const raw = /^<[^<>]{1,8}>/.exec(source)?.[0] ?? '';
      return HARMLESS_TAG.test(raw) ? { type: 'html', raw, text: raw, inLink: false, inRawBlock: false, block: false } : undefined;
    },
  },
  renderer: {
    // Fetching an image would tell its server what the model put in the address.
    image: ({ href, text }) => `<a href="${escape(href)}">${escape(text ? `Image: ${text}` : 'Image')}</a>`,
    code: ({ text, lang }) => `<pre data-language="${escape(lang?.match(/^[\w#+-]+/)?.[0] ?? '')}"><code>${escape(text)}</code></pre>`,
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});
