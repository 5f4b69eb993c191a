<!-- Marks a turn that did not end well, and offers the next step. -->
<script lang="ts">
  import { Continue } from '$go/service/Chats';
  import { nav } from '$lib/navigation.svelte';
  import { remedyFor } from '$lib/remedies';
  import { ProblemNote, type Action } from '$lib/ui';
  import { chat, choices } from '../state/chat.svelte';
  import { endingOf, type Turn } from '../state/turns';

  let { turn, last, retry }: { turn: Turn; last: boolean; retry: () => unknown } = $props();
  const ending = $derived(endingOf(turn));
  const stored = $derived(turn.steps.at(-1)?.message);
  const problem = $derived((stored?.ending && stored.problem) || (last ? chat.failures.get(nav.conversation) : undefined));
  const words = $derived(ending === 'cancelled' ? 'You stopped this answer.' : 'This answer was interrupted before it was finished.');

  const [action, secondary] = $derived.by((): Action[] => {
    const again = { label: 'Retry', run: retry };
    const remedy = problem && remedyFor(problem);
    if (!last) return [];
    if (ending === 'limit') return [{ label: 'Continue', run: () => chat.change(Continue) }, again];
    if (!remedy) return [again];
    // The page cannot tell whether a key has been mended since, but it can see a model.
    if (problem?.code !== 'no_model') return [remedy, again];
    if (chat.model) return [again];
    return [choices.value?.models.length ? { label: 'Choose a model', run: () => (chat.pickingModel = true) } : remedy];
  });
</script>

<!-- An earlier turn has no final answer when the user steered it with the next message. -->
{#if ending !== 'ok' && (last || ending !== 'interrupted')}
  <ProblemNote problem={{ message: words, ...problem, code: '' }} tone={problem && last && ending !== 'limit' ? 'danger' : 'neutral'} {action} {secondary} />
{/if}
