import type { core, service } from '$go/models';
import { asProblem } from '$lib/backend';
import { applyEvent } from './events';
import { sourcesByNumber, toTurns } from './turns';

type Open = (id: string, before: number) => Promise<service.Thread>;

/**
 * One open conversation: a snapshot, and the events after it. Snapshots and events travel separately, so either
 * may be ahead. An event that does not follow from what is shown asks for a new snapshot.
 */
export class Session {
  entries = $state.raw<core.Entry[]>([]);
  live = $state.raw<service.Live>();
  /** Whether there are entries before the first one here. */
  earlier = $state(false);
  loaded = $state(false);
  problem = $state.raw<core.Problem>();
  private earlierSources = $state.raw<core.Source[]>([]);

  turns = $derived(toTurns(this.entries, this.earlierSources));
  sources = $derived(sourcesByNumber(this.entries, this.earlierSources));

  /** The events since the snapshot on its way was asked for. It covers all before that. */
  private held?: core.Event[];
  private stale = false;

  constructor(
    readonly id: string,
    private readonly open: Open,
  ) {}

  receive(event: core.Event): void {
    const live = this.live;
    if (event.conversation !== this.id) return;
    if (this.held) return void this.held.push(event);
    if (event.run !== live?.run || event.seq > live.seq + 1) return void this.reload();
    if (event.seq <= live.seq) return;
    const next = applyEvent(this.entries, live, event);
    this.entries = next.entries;
    this.live = next.live;
    // Only a snapshot knows the versions of the new entries.
    if (!next.live) void this.reload();
  }

  async reload(): Promise<void> {
    this.stale = true;
    if (this.held) return;
    let held: core.Event[] = [];
    while (this.stale) {
      this.stale = false;
      this.held = held = [];
      try {
        this.show(await this.open(this.id, 0));
      } catch (error) {
        this.problem = asProblem(error);
        held = [];
      }
    }
    this.held = undefined;
    for (const event of held) this.receive(event);
  }

  async loadEarlier(): Promise<void> {
    const first = this.entries[0];
    if (!first) return;
    const page = await this.open(this.id, first.id);
    if (this.entries[0]?.id !== first.id) return;
    this.entries = [...page.entries, ...this.entries];
    this.earlier = page.earlier;
    this.earlierSources = [...page.sources, ...this.earlierSources];
  }

  /** Keeps the earlier pages that lead up to the snapshot. */
  private show(thread: service.Thread): void {
    const kept = this.entries.slice(0, this.entries.findIndex(({ id }) => id === thread.entries[0]?.parent) + 1);
    if (kept.length === 0) [this.earlier, this.earlierSources] = [thread.earlier, thread.sources];
    this.entries = [...kept, ...thread.entries];
    this.live = thread.live;
    this.loaded = true;
    this.problem = undefined;
  }
}
