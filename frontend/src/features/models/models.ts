import type { service } from '$go/models';
import { Install, Job, Overview } from '$go/service/Models';
import { Choices } from '$go/service/Providers';
import { attempt, live } from '$lib/backend';
import { formatBytes } from '$lib/format';

export const overview = live(['models', 'settings'], Overview);
export const choices = live(['models', 'settings'], Choices);
export const job = live(['models', 'model-job'], Job);

/** Starts to fetch whatever of the request is missing. */
export async function install(request: Partial<service.InstallRequest>): Promise<void> {
  await attempt(() => Install({ chat: false, search: false, model: '', ...request }));
  await job.reload();
}

/** Whether a job is running or waits for the user. */
export function isOpen(current: service.ModelJob | undefined): current is service.ModelJob {
  return current !== undefined && current.state !== 'idle' && current.state !== 'done';
}

/** "3.6 GB", or "1.2 GB of 3.6 GB downloaded". */
export function downloadSize(model: service.ModelOffer): string {
  return model.arrived > 0 ? `${formatBytes(model.arrived)} of ${formatBytes(model.bytes)} downloaded` : formatBytes(model.bytes);
}
