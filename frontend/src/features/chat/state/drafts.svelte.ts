/** What has been typed or attached but not sent. */
export interface Draft {
  text: string;
  attachments: string[];
}

const KEY = 'drafts';
const EMPTY: Draft = { text: '', attachments: [] };

// Session storage outlives a reload of the page, and leaves no text on the disk outside Hearth's home.
let drafts = $state.raw<Record<string, Draft>>(JSON.parse(sessionStorage.getItem(KEY) ?? '{}'));
addEventListener('pagehide', () => sessionStorage.setItem(KEY, JSON.stringify(drafts)));

/** The draft of a conversation, or of the next new one for ''. */
export function draftOf(conversation: string): Draft {
  return drafts[conversation] ?? EMPTY;
}

export function changeDraft(conversation: string, change: Partial<Draft>): void {
  drafts = { ...drafts, [conversation]: { ...draftOf(conversation), ...change } };
}

/** Empties a draft, and gives what it held. */
export function takeDraft(conversation: string): Draft {
  const draft = draftOf(conversation);
  changeDraft(conversation, EMPTY);
  return draft;
}

/** Adds to a draft. Text goes before what has been typed since. */
export function addToDraft(conversation: string, { text = '', attachments = [] }: Partial<Draft>): void {
  const draft = draftOf(conversation);
  changeDraft(conversation, {
    text: [text, draft.text].filter(Boolean).join('\n\n'),
    attachments: [...draft.attachments, ...attachments.filter((path) => !draft.attachments.includes(path))],
  });
}
