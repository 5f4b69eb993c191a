import { PickFiles, PickFolder } from '$go/desktop/Shell';
import { Add } from '$go/service/Documents';
import { attempt } from '$lib/backend';
import { fileName, plural } from '$lib/format';
import { nav } from '$lib/navigation.svelte';
import { toast } from '$lib/ui';

/** Adds files and folders to the user's documents, and shows any error. */
export async function addDocuments(paths: string[]): Promise<void> {
  const [first] = paths;
  if (!first || !(await attempt(() => Add(paths))) || nav.screen === 'documents') return;
  const what = paths.length === 1 ? fileName(first) : plural(paths.length, 'item');
  toast(`Adding ${what} to your documents`, { action: { label: 'Show', run: () => nav.go('documents') } });
}

/** Asks for files, and adds them. */
export function chooseFiles(): Promise<boolean> {
  return attempt(async () => addDocuments(await PickFiles('Add files')));
}

/** Asks for a folder, and adds it. */
export function chooseFolder(): Promise<boolean> {
  return attempt(async () => addDocuments([await PickFolder('Add a folder')]));
}
