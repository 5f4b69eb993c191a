import { expect, test } from 'vitest';
import { triggerAt } from './trigger';

test.each([
  ['/re|', { mark: '/', query: 're', start: 0 }],
  ['@|', { mark: '@', query: '', start: 0 }],
  ['see @lea| please', { mark: '@', query: 'lea', start: 4 }],
  ['|@lease', undefined],
  ['@lease |', undefined],
  ['ann@example|', undefined],
  ['/etc/hosts|', undefined],
  ['and/or|', undefined],
])('%s', (typed, trigger) => {
  expect(triggerAt(typed.replace('|', ''), typed.indexOf('|'))).toEqual(trigger);
});
