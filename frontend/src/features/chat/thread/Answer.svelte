<!-- All that Hearth did and said in one turn. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { Retry } from '$go/service/Chats';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import { IconButton } from '$lib/ui';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import ChangeList from '../../changes/ChangeList.svelte';
  import { chat } from '../state/chat.svelte';
  import type { Session } from '../state/session.svelte';
  import { answerText, isOfTurn, type Turn } from '../state/turns';
  import CopyButton from './CopyButton.svelte';
  import Ending from './Ending.svelte';
  import LiveReply from './LiveReply.svelte';
  import Reasoning from './Reasoning.svelte';
  import Shortfall from './Shortfall.svelte';
  import Sources from './Sources.svelte';
  import Summary from './Summary.svelte';
  import ToolCard from './ToolCard.svelte';
  import Usage from './Usage.svelte';
  import Versions from './Versions.svelte';

  let { session, turn, last }: { session: Session; turn: Turn; last: boolean } = $props();
  const live = $derived(last ? session.live : undefined);
  const text = $derived(answerText(turn));
  const reply = $derived(turn.steps.findLast(({ message }) => message.role === 'assistant')?.message);
  // With no model to answer, the passages are the result.
  const unanswered = $derived(last && reply?.problem?.code === 'no_model');
  const versioned = $derived(turn.steps.find(({ versions }) => versions));
  const cited = $derived(turn.steps.flatMap(({ message }) => message.cited ?? []));

  const changes = $derived(chat.changes.value?.filter((run) => isOfTurn(run, turn, session.turns)) ?? []);

  const findSource = (number: number): core.Source | undefined => (number <= turn.lastSource ? session.sources.get(number) : undefined);
  const retry = (): Promise<boolean> => chat.change((id) => Retry(id, turn.question.id));
</script>

<article class={['answer', { last }]} aria-label="Hearth">
  {#each turn.steps as { id, message } (id)}
    {#if message.role === 'summary'}
      <Summary text={message.text} />
    {:else if message.outcome}
      <ToolCard card={message.outcome} open={unanswered && message.role === 'passages'} />
      {#if message.problem}<Shortfall problem={message.problem} />{/if}
    {:else}
      {#if message.reasoning}<Reasoning text={message.reasoning} />{/if}
      {#if message.text}<Markdown text={message.text} {findSource} />{/if}
    {/if}
  {/each}

  {#if live}
    <LiveReply {live} {findSource} />
  {:else}
    {#each changes as run (run.id)}<ChangeList {run} locked={chat.running} />{/each}
    <Ending {turn} {last} {retry} />
    {#if text}<Sources {cited} retrieved={turn.retrieved} {findSource} />{/if}
    {#if text || versioned}
      <footer>
        {#if versioned}<Versions entry={versioned} />{/if}
        {#if text}
          <span class="on-hover">
            <CopyButton label="Copy the answer" {text} />
            <IconButton icon={RefreshCw} label="Answer again" size="small" disabled={chat.running} onclick={retry} />
            {#if reply}<Usage message={reply} />{/if}
          </span>
        {/if}
      </footer>
    {/if}
  {/if}
</article>

<style>
  .answer { display: flex; flex-direction: column; gap: 10px; font-size: var(--text-read); }
  footer { display: flex; margin: -4px 0 0 -5px; }
  .on-hover { display: flex; align-items: center; min-width: 0; }
  .answer:not(.last, :hover, :focus-within) .on-hover { opacity: 0; }
</style>
