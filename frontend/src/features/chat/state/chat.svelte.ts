import type { core } from '$go/models';
import { PickFiles } from '$go/desktop/Shell';
import { List as Changes } from '$go/service/Changes';
import { Open, Retry, Send, SetModel, Stop } from '$go/service/Chats';
import { Choices, Use } from '$go/service/Providers';
import { attempt, live, onTopic } from '$lib/backend';
import { nav } from '$lib/navigation.svelte';
import { SvelteMap } from 'svelte/reactivity';
import { conversations } from '../../conversations/conversations.svelte';
import { addToDraft, takeDraft } from './drafts.svelte';
import { paced } from './paced';
import { Session } from './session.svelte';

/** The models that can be picked. */
export const choices = live(['models', 'settings'], Choices);

/** The conversation that is open, and what the user can do to it. */
class Chat {
  session = $state.raw<Session>();
  /** The capabilities switched off for a conversation that has yet to begin. */
  toolsOff = $state<string[]>([]);
  /** The workspace chosen for it, or '' for the default. */
  workspace = $state('');
  pickingModel = $state(false);
  /** Why a conversation's last run failed. Its entry says so too, unless that could not be saved. */
  readonly failures = new SvelteMap<string, core.Problem>();
  /** What was sent during a run and is not read yet. It returns to the draft if the run ends first. */
  private readonly queues = new SvelteMap<string, string[]>();
  private readonly queuedFiles = new SvelteMap<string, string[]>();
  private sending = false;

  conversation = $derived(conversations.value?.find(({ id }) => id === nav.conversation));
  /** The open conversation's runs that changed files. */
  changes = $derived.by(() => {
    const id = nav.conversation;
    return live('changes', () => (id ? Changes(id) : Promise.resolve([])));
  });
  running = $derived(this.session?.live !== undefined);
  model = $derived(choices.value?.models.find(({ ref }) => ref === (this.conversation?.model || choices.value?.default)));

  /** Keeps the session current, for as long as the calling component lives. */
  follow(): void {
    $effect.pre(() => {
      const session = nav.conversation ? new Session(nav.conversation, Open) : undefined;
      this.session = session;
      void session?.reload();
    });
    $effect(() => onTopic('run', paced(({ run }) => run && this.receive(run))));
  }

  private receive(event: core.Event): void {
    const id = event.conversation;
    if (event.type === 'queue') this.queues.set(id, event.queue ?? []);
    if (event.type === 'done') {
      const unread = this.queues.get(id) ?? (this.session?.id === id ? this.session.live?.queue : undefined);
      if (unread?.length) addToDraft(id, { text: unread.join('\n\n'), attachments: this.queuedFiles.get(id) });
      this.queues.delete(id);
    }
    if (event.type === 'done' || (event.type === 'queue' && !event.queue)) this.queuedFiles.delete(id);
    if (event.problem) this.failures.set(id, event.problem);
    else this.failures.delete(id);
    this.session?.receive(event);
  }

  /** Sends the draft. If that fails, the draft comes back. */
  async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    const from = nav.conversation;
    const draft = takeDraft(from);
    const sent = await attempt(async () => {
      if (this.running) this.queuedFiles.set(from, [...(this.queuedFiles.get(from) ?? []), ...draft.attachments]);
      const { id } = await Send({ ...draft, conversation: from, model: '', workspace: this.workspace, toolsOff: from ? [] : this.toolsOff });
      if (from) return this.session?.reload();
      [this.toolsOff, this.workspace] = [[], ''];
      addToDraft(id, takeDraft(''));
      if (nav.conversation === '') nav.conversation = id;
    });
    if (!sent) addToDraft(from, draft);
    this.sending = false;
  }

  /** Runs a change to the open conversation, and shows its result. */
  async change(act: (id: string) => Promise<unknown>): Promise<boolean> {
    const session = this.session;
    if (!session) return false;
    const changed = await attempt(() => act(session.id));
    await session.reload();
    return changed;
  }

  retryLast(): void {
    const question = this.session?.turns.at(-1)?.question;
    if (question) void this.change((id) => Retry(id, question.id));
  }

  stop(): void {
    void this.change(Stop);
  }

  /** Picks the model of the open conversation, or else of new ones. */
  useModel(ref: string): void {
    void attempt(() => (nav.conversation ? SetModel(nav.conversation, ref) : Use(ref)));
  }

  attachFiles(): void {
    const to = nav.conversation;
    void attempt(async () => addToDraft(to, { attachments: await PickFiles('Attach to this conversation') }));
  }
}

export const chat = new Chat();
