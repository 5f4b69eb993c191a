/** Adds files and folders to the user's documents. */
export async function addDocuments(paths: string[]): Promise<void> {
  throw new Error(`cannot add ${paths.join(', ')}`);
}
