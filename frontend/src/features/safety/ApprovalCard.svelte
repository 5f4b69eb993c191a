<!-- The guard's question. It never takes the focus, so a key meant for the composer cannot answer it. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { Answer } from '$go/service/Chats';
  import { attempt } from '$lib/backend';
  import { plural } from '$lib/format';
  import { Badge, Button, TextField } from '$lib/ui';
  import ShieldQuestion from '@lucide/svelte/icons/shield-question-mark';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import View from '../chat/thread/View.svelte';
  import { riskLook } from './risks';

  const lastingNames: Record<string, string> = { run: 'Until this answer ends', conversation: 'In this conversation', always: 'Always' };

  let { approval }: { approval: core.Approval } = $props();
  let answered = $state(false);
  let reason = $state<string>();
  const items = $derived(approval.items ?? []);
  const unlisted = $derived((approval.count ?? 0) - items.length);
  const cutShort = $derived(approval.preview?.kind === 'diff' && approval.preview.text.includes('\n\\ The diff is cut'));
  const warnings = $derived([...(cutShort ? ['This change is too long to show in full. Allowing it also allows the part that is not shown.'] : []), ...(approval.warnings ?? [])]);
  const lasting = $derived(approval.choices?.filter((choice) => choice in lastingNames) ?? []);

  async function answer(event: Event, choice: string): Promise<void> {
    event.preventDefault();
    // The second half of a double click may land on the next question.
    if (event instanceof MouseEvent && event.detail > 1) return;
    answered = true;
    answered = await attempt(() => Answer(approval.id, { choice, reason: reason ?? '' }));
  }
</script>

<section aria-label="Approval">
  <header>
    <ShieldQuestion size={17} /><h3>Allow this?</h3>
    {#each approval.risks.map(riskLook) as { name, tone } (name)}<Badge {tone}>{name}</Badge>{/each}
  </header>
  <p class="what selectable"><strong>{approval.verb}</strong> {approval.preview?.text === approval.target ? '' : approval.target}</p>
  {#if approval.preview}<View unfolds view={approval.preview} />{/if}
  {#if items.length > 0}
    <View unfolds view={{ kind: 'terminal', text: items.join('\n') + (unlisted > 0 ? `\n… and ${plural(unlisted, 'more', 'more')}` : '') }} />
  {/if}
  <p class="muted small selectable">{approval.reason}</p>
  {#each warnings as warning, index (index)}<p class="warning small selectable"><TriangleAlert size={14} />{warning}</p>{/each}

  {#if reason === undefined}
    <footer>
      <Button disabled={answered} variant="ghost" onclick={() => (reason = '')}>Deny with a reason…</Button>
      <span></span>
      <Button disabled={answered} onclick={(event) => answer(event, 'deny')}>Deny</Button>
      <Button disabled={answered} variant="primary" onclick={(event) => answer(event, 'once')}>Allow once</Button>
    </footer>
  {:else}
    <form data-own-escape onsubmit={(event) => answer(event, 'deny')}>
      <div>
        <TextField
          label="What should Hearth do instead?"
          placeholder="What should Hearth do instead?"
          hideLabel
          bind:value={reason}
          onkeydown={(event) => event.key === 'Escape' && (reason = undefined)}
          {@attach (field: HTMLElement) => field.focus()}
        />
      </div>
      <Button disabled={answered} onclick={() => (reason = undefined)}>Back</Button>
      <Button disabled={answered} variant="primary" type="submit">Deny</Button>
    </form>
  {/if}

  {#if reason === undefined && (lasting.length > 0 || approval.wider)}
    <div class="more small">
      {#if lasting.length > 0}
        <p class="muted selectable">Stop asking when Hearth wants to {approval.covers}:</p>
        <div>
          {#each lasting as choice (choice)}
            <Button size="small" disabled={answered} onclick={(event) => answer(event, choice)}>{lastingNames[choice]}</Button>
          {/each}
        </div>
      {/if}
      {#if approval.wider}
        <p class="muted">{approval.wider}.</p>
        <div><Button size="small" disabled={answered} onclick={(event) => answer(event, 'wider')}>Allow once with that</Button></div>
      {/if}
    </div>
  {/if}
</section>

<style>
  section { display: flex; flex-direction: column; gap: var(--space-2); padding: var(--space-4); border: 1px solid var(--accent); border-radius: var(--radius-large); background: var(--bg-raised); font-size: var(--text-md); overflow-wrap: anywhere; }
  header, footer, form { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2); }
  header { color: var(--accent-text); }
  h3 { flex: 1; font-size: var(--text-md); white-space: nowrap; }
  footer span, form div { flex: 1; }
  .what { white-space: pre-wrap; }
  .warning { display: flex; gap: var(--space-2); padding: var(--space-2) var(--space-3); border-radius: var(--radius-small); background: var(--warning-soft); color: var(--warning); }
  .warning :global(svg) { margin-top: 3px; }
  .more { display: grid; grid-template-columns: 1fr auto; align-items: center; gap: var(--space-2) var(--space-3); margin-top: var(--space-1); padding-top: var(--space-3); border-top: 1px solid var(--border); }
  .more div { display: flex; justify-content: flex-end; gap: var(--space-2); }
</style>
