import { expect, test } from 'vitest';
import { preview } from './preview';

const show = (text: string, keywords: string[]) =>
  preview(text, keywords)
    .map((piece) => (piece.marked ? `[${piece.text}]` : piece.text))
    .join('');

test('marks whole words in any case, with their endings', () => {
  expect(show('Marmots\nsleep; a cat, a category, a bobcat.', ['marmot', 'cat'])).toBe('[Marmots] sleep; a [cat], a category, a bobcat.');
});

test('marks inside scripts without spaces', () => {
  expect(show('我住在北京市', ['北京'])).toBe('我住在[北京]市');
});

test('starts near a keyword that is far into the passage', () => {
  expect(show(`${'filler '.repeat(40)}marmot`, ['marmot'])).toBe(`…${'filler '.repeat(8)}[marmot]`);
});

test('shows a passage found by meaning from its start', () => {
  expect(show('A young cat.', ['kitten'])).toBe('A young cat.');
  expect(show('A young cat.', [])).toBe('A young cat.');
});
