import type { undo } from '$go/models';
import { Redo, Undo } from '$go/service/Changes';
import { attempt } from '$lib/backend';
import { fileName, plural } from '$lib/format';
import { confirm } from '$lib/ui';

const NAMED = 5;

/** Undoes a run, or redoes one that is undone. It asks before it replaces what the user has changed since. */
export function toggleRun(run: undo.Run): Promise<boolean> {
  const [restore, verb] = run.undone ? [Redo, 'Redo'] : [Undo, 'Undo'];
  return attempt(async () => {
    const conflicts = await restore(run, false);
    if (conflicts.length === 0) return;
    const names = conflicts.slice(0, NAMED).map(fileName).map(spelt).join(', ') + (conflicts.length > NAMED ? ' and others' : '');
    const agreed = await confirm({
      title: `${plural(conflicts.length, 'file')} changed since`,
      message: `${verb} would replace the later changes to ${names}. ${run.undone ? 'Undo' : 'Redo'} brings them back.`,
      action: `${verb} anyway`,
      danger: true,
    });
    if (agreed) await restore(run, true);
  });
}

/** A path as it reads in a run's list: short inside the workspace, whole outside. */
export function shortPath(run: Pick<undo.Run, 'workspace'>, path: string): string {
  const rest = path.slice(run.workspace.length);
  return spelt(path.startsWith(run.workspace) && /^[\\/]./.test(rest) ? rest.slice(1) : path);
}

/** Shows the characters by which one name could pass for another, as an approval does. */
function spelt(name: string): string {
  return name.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (mark) => `⟨U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}⟩`);
}
