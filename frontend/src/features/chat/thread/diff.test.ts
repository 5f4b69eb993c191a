import { expect, test } from 'vitest';
import { diffLines } from './diff';

test('a diff loses its header, and no line that merely looks like one', () => {
  expect(diffLines('--- a\n+++ a\n@@ -3,2 +3,2 @@\n same\n--- a comment\n+++ counter\n')).toEqual([
    { kind: 'place', text: 'Line 3' },
    { kind: 'same', text: ' same' },
    { kind: 'removed', text: '--- a comment' },
    { kind: 'added', text: '+++ counter' },
  ]);
});
