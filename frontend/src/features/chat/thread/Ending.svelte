<!-- Marks a turn that did not end well, and offers the one next step. -->
<script lang="ts">
  import { Continue } from '$go/service/Chats';
  import { nav } from '$lib/navigation.svelte';
  import { remedyFor } from '$lib/remedies';
  import { ProblemNote, type Action } from '$lib/ui';
  import { chat } from '../state/chat.svelte';
  import { endingOf, type Turn } from '../state/turns';

  let { turn, last, retry }: { turn: Turn; last: boolean; retry: () => unknown } = $props();
  const ending = $derived(endingOf(turn));
  const stored = $derived(turn.steps.at(-1)?.message);
  const problem = $derived((stored?.ending && stored.problem) || (last ? chat.failures.get(nav.conversation) : undefined));
  const again: Action = { label: 'Retry', run: () => retry() };

  const action = $derived.by((): Action | undefined => {
    if (!last) return undefined;
    if (ending === 'limit') return { label: 'Continue', run: () => chat.change(Continue) };
    // Once there is a model, the step is to ask it.
    return problem && !(problem.code === 'no_model' && chat.model) ? (remedyFor(problem) ?? again) : again;
  });
  const words = $derived(ending === 'cancelled' ? 'You stopped this answer.' : 'This answer was interrupted before it was finished.');
</script>

<!-- An earlier turn has no final answer when the user steered it with the next message. -->
{#if ending !== 'ok' && (last || ending !== 'interrupted')}
  <ProblemNote
    problem={problem ? { ...problem, code: '' } : { code: '', message: words }}
    tone={problem && last && ending !== 'limit' ? 'danger' : 'neutral'}
    {action}
    secondary={action && action !== again && ending !== 'limit' ? again : undefined}
  />
{/if}
