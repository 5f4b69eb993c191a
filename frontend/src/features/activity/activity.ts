import { Processes, StopEverything } from '$go/service/Activity';
import { attempt, live } from '$lib/backend';
import { toast } from '$lib/ui';

export const processes = live('activity', Processes);

/** The kill switch. */
export async function stopEverything(): Promise<void> {
  if (await attempt(StopEverything)) toast('Every answer and program was stopped.');
}
