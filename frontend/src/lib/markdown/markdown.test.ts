import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { blockSplitter } from './blocks';
import { highlight } from './highlight';
import { typeset } from './maths';
import { renderBlock } from './render';

// The highlighter unpacks its WebAssembly from a Blob's stream, which jsdom's Blob lacks.
await vi.hoisted(async () => vi.stubGlobal('Blob', (await import('node:buffer')).Blob));

const lease = { number: 1, path: '/home/a/<b>lease.pdf', page: 3, paged: true, text: 'Rent' };

function draw(blocks) {
  const root = document.createElement('div');
  root.append(...blocks.map((block) => renderBlock(block, (number) => (number === 1 ? lease : undefined))));
  return root;
}
const render = (text) => draw(blockSplitter()(text));
const texts = (root, selector) => [...root.querySelectorAll(selector)].map((node) => node.textContent);

describe('untrusted text', () => {
  test.each([
    '<script>alert(1)</script>',
    '<img src="http://example.org/a.png" onerror="alert(1)">',
    '<iframe src="http://example.org"></iframe>',
    '<style>body{display:none}</style>',
    '<button data-source="1">1</button>',
    '<b onclick="alert(1)">x',
    'a List<String> of names',
  ])('%s stays text', (text) => {
    const root = render(text);
    expect(root.querySelector('p :not(a)')).toBeNull();
    expect(root.textContent.trim()).toBe(text);
  });

  test.each(['javascript:alert(1)', 'file:///etc/passwd', 'data:text/html,x', '/settings', '//example.org'])('%s is no link', (address) => {
    const root = render(`[here](${address}) ![there](${address})`);
    expect(root.querySelector('a')).toBeNull();
    expect(root.textContent).toContain('here');
  });

  test('an image becomes a link that shows its address', () => {
    expect(render('![chart](https://example.org/a.png?q=secret)').innerHTML.trim()).toBe(
      '<p><a href="https://example.org/a.png?q=secret" title="https://example.org/a.png?q=secret">Image: chart</a></p>',
    );
  });

  test('TeX can neither link nor load', () => {
    const root = render(String.raw`$\href{https://example.org}{a} \includegraphics{https://example.org/a.png}$`);
    typeset(root.querySelector('[data-maths]'));
    expect(root.querySelector('.katex')).not.toBeNull();
    expect(root.querySelector('a, img')).toBeNull();
  });

  test('tables keep their alignment and line breaks, and lists their first number', () => {
    expect(render('| a |\n|--:|\n| x<br>y |').querySelector('td').outerHTML).toBe('<td align="right">x<br>y</td>');
    expect(render('3. c').querySelector('ol').start).toBe(3);
  });
});

test.each([
  ['Rent is due [1].', ['1'], 'Rent is due 1.'],
  ['Never retrieved [2].', [], 'Never retrieved [2].'],
  ['Both [1, 2] and [1][2]', ['1', '1'], 'Both 1[2] and 1[2]'],
  ['The range [0, 5]', [], 'The range [0, 5]'],
  ['Code `a[1]`', [], 'Code a[1]'],
  ['A link [1](https://example.org)', [], 'A link 1'],
  ['[1]: lease.pdf', ['1'], '1: lease.pdf'],
])('citations in %s', (text, numbers, shown) => {
  const root = render(text);
  expect(texts(root, 'button.citation')).toEqual(numbers);
  expect(root.textContent.trim()).toBe(shown);
});

test.each([
  ['It costs $5 and $10.', []],
  ['From $5-$10, or US$7/US$8, or 5$ and 10$.', []],
  ['Pay $5 (or $6), then run `echo $a$`', []],
  ['$HOME/$USER', []],
  [String.raw`\$x\$`, []],
  ['So $x_1 * y_1$ costs $5', ['x_1 * y_1']],
  [String.raw`\(a<b\) and $2^n$`, ['a<b', '2^n']],
  ['$$\na\n=\nb\n$$', ['a\n=\nb']],
  ['Then:\n\\[\n\\frac12\n\\]', ['\\frac12']],
])('formulas, case %#', (text, formulas) => {
  expect(texts(render(text), '[data-maths]')).toEqual(formulas);
});

describe('streaming', () => {
  const pieces = ['# Title', 'Words [1] and $x$.', '1. one', '2. two', '- item', '  - inner', '    indented', '> quote', '```go\nx := 1\n\ny := 2\n```',
    '```', '| a | b |\n|---|---|\n| 1 | 2 |', '$$\na=b\n$$', '---', '===', '**bold**', '<div>'];
  const documents = fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom('\n', '\n\n', '\r\n\r\n')), { maxLength: 12 }).map((parts) => parts.flat().join(''));

  test('however the text is cut, it ends up as if it had come whole', () => {
    fc.assert(
      fc.property(documents, fc.integer({ min: 1, max: 9 }), (text, size) => {
        const split = blockSplitter();
        for (let end = 0; end < text.length; end += size) split(text.slice(0, end));
        expect(draw(split(text)).innerHTML).toBe(render(text).innerHTML);
      }),
      { seed: 1, numRuns: 200 },
    );
  }, 60_000);

  test('finished blocks keep their identity, and other text starts afresh', () => {
    const split = blockSplitter();
    const before = split('a\n\nb\n\nc\n\nd');
    expect(split('a\n\nb\n\nc\n\nde').map((block, index) => block === before[index])).toEqual([true, true, true, false]);
    expect(texts(draw(split('z')), 'p')).toEqual(['z']);
  });

  test('code that grows is coloured like code that came whole', async () => {
    const source = 'def f():\n    """a\n\n    b"""\n    return 1';
    const code = document.body.appendChild(document.createElement('code'));
    const paint = async (text) => {
      code.textContent = text;
      highlight(code, 'Py');
      await vi.waitUntil(() => code.lastChild.textContent === '1' && code.lastChild.style, 30_000);
      return code.innerHTML;
    };
    const whole = await paint(source);
    expect(code.textContent).toBe(source);
    expect(whole).toContain('--code-token-keyword');
    for (let end = 1; end < source.length; end++) highlight(Object.assign(code, { textContent: source.slice(0, end) }), 'py');
    expect(await paint(source)).toBe(whole);
  }, 60_000);
});
