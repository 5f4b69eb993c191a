<script lang="ts">
  import { Button, ProblemNote } from '$lib/ui';
  import { byDate } from './byDate';
  import ConversationRow from './ConversationRow.svelte';
  import { conversations } from './conversations.svelte';

  const PAGE = 100;
  let shown = $state(PAGE);
  let now = $state.raw(new Date());
  const all = $derived(conversations.value ?? []);
</script>

<svelte:window onfocus={() => (now = new Date())} />

<div class="list">
  {#if conversations.problem}
    <ProblemNote problem={conversations.problem} onretry={conversations.reload} />
  {:else if conversations.value?.length === 0}
    <p>Your conversations will appear here.</p>
  {/if}
  {#each byDate(all.slice(0, shown), now) as group (group.label)}
    <h2>{group.label}</h2>
    <ul>
      {#each group.items as conversation (conversation.id)}<ConversationRow {conversation} />{/each}
    </ul>
  {/each}
  {#if all.length > shown}<Button variant="ghost" size="small" onclick={() => (shown += PAGE)}>Show older</Button>{/if}
</div>

<style>
  .list { flex: 1; min-height: 0; padding: 0 var(--space-2) var(--space-2); overflow-y: auto; }
  h2, p { padding: var(--space-4) 10px var(--space-1); color: var(--text-faint); font-size: var(--text-xs); }
  h2 { font-weight: 500; }
  ul { margin: 0; padding: 0; list-style: none; }
</style>
