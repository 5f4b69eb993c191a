import { AddFolder, Places, RemoveFolder } from '$go/service/Safety';
import { attempt, live } from '$lib/backend';

export const places = live('settings', Places);

/** Makes a folder free to read, or makes it ask again. */
export async function setFreeToRead(folder: string, free: boolean): Promise<void> {
  await attempt(() => (free ? AddFolder(folder) : RemoveFolder(folder)));
  await places.reload();
}
