import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEvent } from './events';
import { Session } from './session.svelte';
import { endingOf, toTurns } from './turns';

const idle = (run) => ({ run, seq: 0, text: '', reasoning: '', calls: [], approvals: [], queue: [] });
const card = (id, status) => ({ call: { id, name: 'read_file', arguments: '{}' }, status, result: { text: '' } });
const entry = (id, message, parent = id - 1) => ({ id, parent, time: 0, message: { text: '', ...message } });
const settle = () => new Promise((resolve) => setTimeout(resolve));

function play(...events) {
  return events.reduce((branch, event, i) => applyEvent(branch.entries, branch.live, { seq: i + 1, ...event }), { entries: [], live: idle('r') });
}

test('a reset drops what was streamed, and progress lasts until the next event', () => {
  const progress = { type: 'progress', progress: { label: 'Loading' } };
  expect(play(progress).live.progress.label).toBe('Loading');
  const { live } = play(progress, { type: 'reasoning', text: 'hm' }, { type: 'text', text: 'a' }, { type: 'call', call: card('c', 'writing') }, { type: 'reset' }, { type: 'text', text: 'b' });
  expect(live).toEqual({ ...idle('r'), seq: 6, text: 'b' });
});

test('an approval ends with the next state of its call, and a stored result replaces the card', () => {
  const asked = [{ type: 'call', call: card('c', 'waiting') }, { type: 'approval', approval: { id: 'a', callId: 'c' } }, { type: 'call', call: card('d', 'running') }];
  expect(play(...asked).live.approvals).toHaveLength(1);
  expect(play(...asked, { type: 'call', call: card('c', 'running') }).live).toMatchObject({ approvals: [], calls: [card('c', 'running'), card('d', 'running')] });
  const denied = { type: 'entry', entry: entry(1, { role: 'tool', outcome: card('c', 'denied') }) };
  expect(play(...asked, denied).live).toMatchObject({ approvals: [], calls: [card('d', 'running')] });
});

test('a retry replaces what followed its question', () => {
  const stored = [entry(1, { role: 'user' }), entry(2, { role: 'assistant' }), entry(3, { role: 'user' }), entry(4, { role: 'assistant' }, 1)];
  expect(play(...stored.map((entry) => ({ type: 'entry', entry }))).entries.map(({ id }) => id)).toEqual([1, 4]);
});

test('a turn knows how it ended, and which sources came before it', () => {
  const passages = (id, number) => entry(id, { role: 'passages', outcome: { result: { sources: [{ number }] } } });
  const turns = toTurns([
    entry(1, { role: 'user' }), entry(2, { role: 'assistant' }),
    entry(3, { role: 'user' }), passages(4, 5), entry(5, { role: 'assistant', ending: 'limit' }),
    entry(6, { role: 'user' }), entry(7, { role: 'assistant', calls: [{}] }),
    entry(8, { role: 'user' }), passages(9, 6),
  ], [{ number: 2 }]);
  expect(turns.map(endingOf)).toEqual(['ok', 'limit', 'interrupted', 'interrupted']);
  expect(turns.map((turn) => turn.lastSource)).toEqual([2, 5, 5, 6]);
});

test('earlier pages stay when the newest is loaded again', async () => {
  const all = [1, 2, 3, 4].map((id) => entry(id, { role: id % 2 ? 'user' : 'assistant' }));
  const session = new Session('c', async (_, before) => ({ entries: before ? all.slice(0, 2) : all.slice(2), earlier: !before, sources: [] }));
  await session.reload();
  expect(session.earlier).toBe(true);
  await session.loadEarlier();
  await session.reload();
  expect([session.entries, session.earlier]).toEqual([all, false]);
});

test('however snapshots and events overtake each other, no word is lost or doubled', async () => {
  const moves = fc.array(fc.constantFrom('write', 'write', 'write', 'finish', 'deliver', 'deliver', 'snapshot', 'reply', 'reload'), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(moves, async (plan) => {
      const [entries, events, asked, replies] = [[], [], [], []];
      const written = {};
      let live;
      const emit = (event) => events.push({ conversation: 'c', run: live.run, seq: ++live.seq, ...event });
      const session = new Session('c', () => new Promise((resolve) => asked.push(resolve)));
      const act = {
        write() {
          live ??= idle(`run${entries.length}`);
          written[live.run] = live.text += `${live.seq} `;
          emit({ type: 'text', text: `${live.seq} ` });
        },
        finish() {
          if (!live) return;
          entries.push(entry(entries.length + 1, { role: 'assistant', text: live.text }));
          emit({ type: 'entry', entry: entries.at(-1) });
          emit({ type: 'done' });
          live = undefined;
        },
        deliver: () => events.length > 0 && session.receive(events.shift()),
        snapshot: () => asked.length > 0 && replies.push([asked.shift(), structuredClone({ entries, live, earlier: false, sources: [] })]),
        reply: () => replies.splice(0).forEach(([resolve, thread]) => resolve(thread)),
        reload: () => void session.reload(),
      };
      const step = async (move) => {
        act[move]();
        await (move === 'reply' && settle());
        if (session.live) expect(written[session.live.run].startsWith(session.live.text)).toBe(true);
      };
      for (const move of ['reload', ...plan]) await step(move);
      while (events.length + asked.length + replies.length > 0) for (const move of ['reply', 'deliver', 'snapshot']) await step(move);
      expect([session.entries, session.live]).toEqual([entries, live]);
    }),
    { seed: 1, numRuns: 200 },
  );
}, 60_000);
