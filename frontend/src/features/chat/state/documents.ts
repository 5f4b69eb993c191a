import { List } from '$go/service/Documents';
import { live } from '$lib/backend';

/** The paths of the user's documents. */
export const documentPaths = live('documents', async () => (await List(0, -1)).files.map(({ path }) => path));
