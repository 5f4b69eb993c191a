import type { core } from '$go/models';
import { nav, type SettingsSection } from './navigation.svelte';
import type { Action } from './ui/types';

const places: Record<string, [label: string, section: SettingsSection]> = {
  no_model: ['Set up a model', 'models'],
  no_engine: ['Set up a model', 'models'],
  wrong_key: ['Check the key', 'servers'],
  no_keyring: ['Open Servers', 'servers'],
};

/** The button that leads to where a problem can be mended, if Settings has such a place. */
export function remedyFor(problem: Pick<core.Problem, 'code'>): Action | undefined {
  const place = places[problem.code];
  return place && { label: place[0], run: () => nav.openSettings(place[1]) };
}
