import { expect, test } from 'vitest';
import { reflow } from './reflow';

test('joins wrapped lines, across pieces, and keeps headings, paragraphs and lists', () => {
  expect(reflow(['Marmots\nThe marmot sleeps in its burrow from', '\nOctober until the snow has melted in\nspring.', '\n• It eats grass'])).toEqual([
    'Marmots\nThe marmot sleeps in its burrow from',
    ' October until the snow has melted in spring.',
    '\n\n• It eats grass',
  ]);
});

test('keeps the rows of a table', () => {
  const table = 'Copenhagen Denmark Danish 42,951\nHelsinki Finland Finnish 338,424';
  expect(reflow([table])).toEqual([table]);
});
