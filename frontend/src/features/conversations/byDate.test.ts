import { expect, test } from 'vitest';
import { byDate } from './byDate';

test('conversations are grouped by the local calendar', () => {
  const times = ['2026-03-10T00:00', '2026-03-09T23:59', '2026-03-09T00:00', '2026-03-03T00:00', '2026-03-02T23:59', '2025-03-02T12:00'];
  const groups = byDate(times.map((time) => ({ updated: Date.parse(time) })), new Date('2026-03-10T00:05'));
  expect(groups.map(({ label, items }) => [label, items.length])).toEqual([
    ['Today', 1], ['Yesterday', 2], ['Previous 7 days', 1], ['March 2026', 1], ['March 2025', 1],
  ]);
});
