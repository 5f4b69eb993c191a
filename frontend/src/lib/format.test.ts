import { expect, test } from 'vitest';
import { asProblem } from './backend';
import { fileName, folderOf, formatBytes, formatDuration, formatProgress, matches } from './format';

test('sizes and times round into the next unit', () => {
  expect([0, 999, 999_600, 9_960_000, 2e9].map(formatBytes)).toEqual(['0 B', '999 B', '1.0 MB', '10 MB', '2.0 GB']);
  expect([0.2, 59.7, 3590, 5400].map(formatDuration)).toEqual(['1 second', '1 minute', '1 hour', '1.5 hours']);
  expect(formatProgress({ label: '', done: 3, total: 1200, unit: 'files', secondsLeft: 120 })).toBe('3 of 1,200 files · 2 minutes left');
});

test('paths of every system', () => {
  const paths = ['/home/a/b.pdf', 'C:\\Users\\a\\b.pdf', '/home/a/', '/b.pdf'];
  expect(paths.map(fileName)).toEqual(['b.pdf', 'b.pdf', 'a', 'b.pdf']);
  expect(paths.map(folderOf)).toEqual(['/home/a', 'C:\\Users\\a', '/home', '/']);
});

test('words match in any order, case and accent', () => {
  expect([matches('Résumé 2024.pdf', '2024 resume'), matches('Résumé', 'resume 2024')]).toEqual([true, false]);
});

test('any error becomes a problem', () => {
  const problem = { code: 'disk_full', message: 'The disk is full.', remedy: 'Free some space.' };
  expect(asProblem(new Error(JSON.stringify(problem)))).toEqual(problem);
  expect(asProblem(new TypeError('x is undefined'))).toMatchObject({ code: 'internal', message: 'Something went wrong: x is undefined' });
});
