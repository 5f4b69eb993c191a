/** The page's line to Go: the stream of updates, and errors as problems. Services are in `$go/service/*`. */
import type { core, service } from '$go/models';
import { EventsOn } from '$runtime';
import { toast } from './toasts.svelte';

export { live, type Live } from './live.svelte';

/** The values of service.Topic. */
export type Topic = 'run' | 'conversations' | 'documents' | 'models' | 'model-job' | 'settings' | 'memory' | 'activity' | 'changes';

/** Calls listener once for each batch that holds updates on a topic. It gives the function that unsubscribes. */
export function onTopic(topic: Topic | Topic[], listener: (updates: service.Update[]) => void): () => void {
  const topics: string[] = [topic].flat();
  return EventsOn('updates', (batch: service.Update[]) => {
    const updates = batch.filter((update) => topics.includes(update.topic));
    if (updates.length > 0) listener(updates);
  });
}

/** Explains anything that was thrown. A service's error carries a core.Problem as JSON. */
export function asProblem(error: unknown): core.Problem {
  const text = error instanceof Error ? error.message : error;
  const parsed = typeof text === 'string' ? parseOrNull(text) : text;
  if (typeof parsed === 'object' && parsed !== null && 'code' in parsed && 'message' in parsed) return parsed as core.Problem;
  return { code: 'internal', message: `Something went wrong: ${String(text)}`, remedy: 'Try again.' };
}

function parseOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Shows an error as a toast. What the user cancelled is no error. */
export function showError(error: unknown): void {
  const problem = asProblem(error);
  if (problem.code !== 'cancelled') toast(problem.message, { tone: 'error', detail: problem.remedy });
}

/** Runs an action, and shows its error as a toast. It says whether all went well. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}
