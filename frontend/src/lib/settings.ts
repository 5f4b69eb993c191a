import { Get, Set } from '$go/service/Settings';
import { attempt } from './backend';
import { live } from './live.svelte';

/** The user's settings, always current. */
export const settings = live('settings', Get);

/** Sets a dotted key, and shows any error. It says whether the value was taken. */
export async function setSetting(key: string, value: unknown): Promise<boolean> {
  const taken = await attempt(() => Set(key, JSON.stringify(value)));
  await settings.reload();
  return taken;
}
