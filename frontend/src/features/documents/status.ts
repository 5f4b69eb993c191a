import { Status } from '$go/service/Documents';
import { live } from '$lib/live.svelte';

/** The size of the library and the progress of indexing, always current. */
export const status = live(['documents', 'models'], Status);
