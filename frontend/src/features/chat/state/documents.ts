import { PickFiles } from '$go/desktop/Shell';
import { List } from '$go/service/Documents';
import { attempt, live } from '$lib/backend';
import { addDocuments } from '../../documents/add';

/** The paths of the user's documents. */
export const documentPaths = live('documents', async () => (await List()).map(({ path }) => path));

/** Asks for files, and adds them to the user's documents. */
export function pickDocuments(): Promise<boolean> {
  return attempt(async () => {
    const paths = await PickFiles('Add documents');
    if (paths.length > 0) await addDocuments(paths);
  });
}
