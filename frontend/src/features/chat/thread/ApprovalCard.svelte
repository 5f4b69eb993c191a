<!-- The guard's question. It never takes the focus, so a key meant for the composer cannot answer it. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { Answer } from '$go/service/Chats';
  import { attempt } from '$lib/backend';
  import { Badge, Button } from '$lib/ui';
  import ShieldQuestion from '@lucide/svelte/icons/shield-question-mark';
  import View from './View.svelte';

  const risks: Record<string, string> = {
    read: 'Reads', write: 'Changes files', execute: 'Runs a program', destructive: 'Cannot be undone',
    send: 'Sends in your name', screen: 'Sees your screen', input: 'Uses mouse and keyboard',
  };

  let { approval }: { approval: core.Approval } = $props();
  let answered = $state(false);

  async function answer(event: MouseEvent, allow: boolean): Promise<void> {
    // The second half of a double click may land on the next question.
    if (event.detail > 1) return;
    answered = true;
    answered = await attempt(() => Answer(approval.id, allow));
  }
</script>

<section aria-label="Approval">
  <header><ShieldQuestion size={17} /><h3>Allow this?</h3></header>
  <p class="what selectable"><strong>{approval.verb}</strong> {approval.target}</p>
  {#if approval.preview}<View view={approval.preview} />{/if}
  <p class="muted small selectable">{approval.reason}</p>
  <footer>
    <div>{#each approval.risks as risk (risk)}<Badge tone={risk === 'read' ? 'neutral' : 'warning'}>{risks[risk] ?? risk}</Badge>{/each}</div>
    <Button disabled={answered} onclick={(event) => answer(event, false)}>Deny</Button>
    <Button disabled={answered} variant="primary" onclick={(event) => answer(event, true)}>Allow once</Button>
  </footer>
</section>

<style>
  section { display: flex; flex-direction: column; gap: var(--space-2); padding: var(--space-4); border: 1px solid var(--accent); border-radius: var(--radius-large); background: var(--bg-raised); font-size: var(--text-md); overflow-wrap: anywhere; }
  header, footer { display: flex; align-items: center; gap: var(--space-2); }
  header { color: var(--accent-text); }
  h3 { font-size: var(--text-md); }
  .what { white-space: pre-wrap; }
  footer div { display: flex; flex: 1; flex-wrap: wrap; gap: var(--space-1); }
</style>
