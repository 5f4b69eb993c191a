import type { core, undo } from '$go/models';

/** A message of the user's, and all that Hearth did about it. */
export interface Turn {
  question: core.Entry;
  steps: core.Entry[];
  /** The passages retrieved in this turn. */
  retrieved: core.Source[];
  /** The highest source number so far: what was retrieved later cannot have been cited here. */
  lastSource: number;
}

const retrievedBy = (entry: core.Entry): core.Source[] => entry.message.outcome?.result.sources ?? [];

export function toTurns(entries: core.Entry[], earlierSources: core.Source[]): Turn[] {
  const turns: Turn[] = [];
  const highest = (start: number, sources: core.Source[]): number => sources.reduce((most, { number }) => Math.max(most, number), start);
  for (const entry of entries) {
    const turn = turns.at(-1);
    if (entry.message.role === 'user' || !turn) {
      turns.push({ question: entry, steps: [], retrieved: [], lastSource: turn?.lastSource ?? highest(0, earlierSources) });
      continue;
    }
    turn.steps.push(entry);
    turn.retrieved.push(...retrievedBy(entry).filter((source) => !turn.retrieved.some(({ number }) => number === source.number)));
    turn.lastSource = highest(turn.lastSource, turn.retrieved);
  }
  return turns;
}

export function sourcesByNumber(entries: core.Entry[], earlierSources: core.Source[]): Map<number, core.Source> {
  return new Map([...earlierSources, ...entries.flatMap(retrievedBy)].map((source) => [source.number, source]));
}

/** How a turn that no longer runs ended: "ok", a bad core.Status, or "interrupted" if Hearth itself was ended. */
export function endingOf(turn: Turn): string {
  const last = turn.steps.findLast(({ message }) => message.role !== 'summary')?.message;
  if (last?.role !== 'assistant' || last.calls?.length) return 'interrupted';
  return last.ending ?? 'ok';
}

/** Whether a run's changes are listed under a turn: the last one in which it acted, or else the one that was last when it
 * ran, since a crash or a retry leaves no card on this branch. */
export function isOfTurn(run: Pick<undo.Run, 'id' | 'time'>, turn: Turn, turns: Turn[]): boolean {
  const acted = turns.findLast(({ steps }) => steps.some(({ message }) => message.outcome?.run === run.id));
  return turn === (acted ?? turns.findLast(({ question }) => question.time <= run.time));
}

/** What Hearth said in a turn, as Markdown. */
export function answerText(turn: Turn): string {
  return turn.steps.filter(({ message }) => message.role === 'assistant' && message.text).map(({ message }) => message.text).join('\n\n');
}
