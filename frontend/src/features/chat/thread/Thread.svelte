<!-- The messages of a conversation. It follows a growing answer until the user scrolls away. -->
<script lang="ts">
  import { attempt } from '$lib/backend';
  import { Button, IconButton, ProblemNote } from '$lib/ui';
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import { tick } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { on } from 'svelte/events';
  import type { Session } from '../state/session.svelte';
  import Answer from './Answer.svelte';
  import Question from './Question.svelte';

  const NEAR_END = 24;

  let { session }: { session: Session } = $props();
  let scroller: HTMLElement;
  let following = $state(true);
  let lastTop = 0;
  const lastQuestion = $derived(session.turns.at(-1)?.question.id);

  function toEnd(): void {
    following = true;
    scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  // Growth never moves the view up, so only the user can end the following.
  function scrolled(): void {
    if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END) following = true;
    else if (scroller.scrollTop < lastTop) following = false;
    lastTop = scroller.scrollTop;
  }

  const follow: Attachment = (node) => {
    const observer = new ResizeObserver(() => (following ? toEnd() : scrolled()));
    observer.observe(node);
    return () => observer.disconnect();
  };

  // A line that is opened stays under the pointer.
  function clicked({ target }: MouseEvent): void {
    if (target instanceof Element && target.closest('[aria-expanded=false]')) following = false;
  }

  async function showEarlier(): Promise<void> {
    following = false;
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    await attempt(() => session.loadEarlier());
    await tick();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  $effect(() => {
    if (lastQuestion) toEnd();
  });
</script>

<div class="thread">
  <div class="scroller" bind:this={scroller} onscroll={scrolled} {@attach follow} {@attach (node) => on(node, 'click', clicked, { capture: true })}>
    <div class="column" role="log" aria-label="Conversation" aria-busy={session.live?.approvals.length === 0} {@attach follow}>
      {#if session.earlier}<Button variant="ghost" size="small" onclick={showEarlier}>Show earlier messages</Button>{/if}
      {#each session.turns as turn, index (turn.question.id)}
        <Question entry={turn.question} />
        <Answer {session} {turn} last={index === session.turns.length - 1} />
      {/each}
      {#if session.problem}<ProblemNote problem={session.problem} onretry={() => session.reload()} />{/if}
    </div>
  </div>
  {#if !following}<div class="to-end"><IconButton icon={ArrowDown} label="Go to the end" onclick={toEnd} /></div>{/if}
</div>

<style>
  .thread { position: relative; display: flex; flex: 1; min-height: 0; }
  .scroller { position: relative; flex: 1; padding: 0 14px 0 var(--space-5); overflow: hidden scroll; }
  /* Text fades out at the edges instead of being cut. */
  .thread::before, .thread::after { content: ''; position: absolute; z-index: 1; right: 10px; left: 0; height: var(--space-3); pointer-events: none; }
  .thread::before { top: 0; background: linear-gradient(var(--bg), transparent); }
  .thread::after { bottom: 0; background: linear-gradient(transparent, var(--bg)); }
  .column { display: flex; flex-direction: column; gap: var(--space-1); max-width: var(--column); margin: 0 auto; padding: var(--space-3) 0 var(--space-5); }
  .to-end { position: absolute; bottom: var(--space-3); left: calc(50% - 17px); display: flex; border: 1px solid var(--border); border-radius: 10px; background: var(--bg-raised); box-shadow: var(--shadow-large); }
</style>
