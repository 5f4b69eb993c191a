<!-- What the user must hear about at once, such as a damaged database that was set aside. -->
<script lang="ts">
  import { Dismiss, Notices } from '$go/service/Health';
  import { attempt, live } from '$lib/backend';
  import { ProblemNote } from '$lib/ui';

  const notices = live('settings', Notices);
  const dismiss = (): Promise<void> => attempt(Dismiss).then(notices.reload);
</script>

{#each notices.value ?? [] as problem, index (index)}
  <div><ProblemNote {problem} tone="warning" ondismiss={dismiss} /></div>
{/each}

<style>
  div { padding: var(--space-3) var(--space-3) 0; }
</style>
