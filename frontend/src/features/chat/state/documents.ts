import { PickFiles } from '$go/desktop/Shell';
import { List, Status } from '$go/service/Documents';
import { attempt, live } from '$lib/backend';
import { addDocuments } from '../../documents/add';

export const status = live('documents', Status);
export const chooseFiles = (): Promise<boolean> => attempt(async () => addDocuments(await PickFiles('Add files')));

/** The paths of the user's documents. */
export const documentPaths = live('documents', async () => (await List(0, -1)).files.map(({ path }) => path));
