import { expect, test } from 'vitest';
import { withoutCommand } from '../format';

test.each([
  ['Get one in Settings, or run `hearth setup chat`.', 'Get one in Settings.'],
  ['Install it in Settings → Models or with `hearth setup`.', 'Install it in Settings → Models.'],
  ['The Documents screen, or `hearth documents list`, gives the reason.', 'The Documents screen gives the reason.'],
  ['`hearth tool list` shows the tools.', '`hearth tool list` shows the tools.'],
])('the window words %s', (remedy, shown) => {
  expect(withoutCommand(remedy)).toBe(shown);
});
