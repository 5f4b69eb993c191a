import type { service } from '$go/models';
import { Categories, Switch } from '$go/service/Tools';
import { attempt, live } from '$lib/backend';

export const categories = live(['settings', 'models'], Categories);

/** Switches a category everywhere. */
export async function switchCategory(name: string, on: boolean): Promise<void> {
  await attempt(() => Switch(name, on));
  await categories.reload();
}

/** Says why a category that is switched on has no tool to offer, or gives ''. */
export function obstacle(category: service.Category): string {
  return category.on && category.tools.every((tool) => tool.unavailable) ? (category.tools[0]?.unavailable ?? '') : '';
}
