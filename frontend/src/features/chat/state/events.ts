/** How a run's events change what is shown. Nothing here is changed in place. */
import type { core, service } from '$go/models';

/** The stored entries of a branch, and the run that is adding to them. */
export interface Branch {
  entries: core.Entry[];
  live?: service.Live;
}

/** Applies the next event of the branch's run. */
export function applyEvent(entries: core.Entry[], before: service.Live, event: core.Event): Branch {
  const live: service.Live = { ...before, seq: event.seq, progress: event.progress };
  const { entry, call, approval } = event;
  switch (event.type) {
    case 'text':
      live.text += event.text;
      break;
    case 'reasoning':
      live.reasoning += event.text;
      break;
    case 'reset':
      Object.assign(live, { text: '', reasoning: '', calls: [] });
      break;
    case 'queue':
      live.queue = event.queue ?? [];
      break;
    case 'done':
      return { entries };
  }
  if (approval) live.approvals = [...live.approvals, approval];
  if (call) {
    const index = live.calls.findIndex((card) => card.call.id === call.call.id);
    live.calls = index < 0 ? [...live.calls, call] : live.calls.with(index, call);
    endApproval(live, call.call.id);
  }
  if (!entry) return { entries, live };

  const { role, outcome } = entry.message;
  if (role === 'assistant') Object.assign(live, { text: '', reasoning: '', calls: [] });
  if (outcome) {
    live.calls = live.calls.filter((card) => card.call.id !== outcome.call.id);
    endApproval(live, outcome.call.id);
  }
  // A snapshot may already hold the entry. Ids grow along a branch, so what follows its parent is replaced.
  return { entries: [...entries.filter(({ id }) => id <= entry.parent), entry], live };
}

function endApproval(live: service.Live, callID: string): void {
  live.approvals = live.approvals.filter((approval) => approval.callId !== callID);
}
