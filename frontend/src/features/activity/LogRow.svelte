<!-- One action: what, on whose word, and how it went. -->
<script lang="ts">
  import type { service } from '$go/models';
  import { nav } from '$lib/navigation.svelte';
  import { Badge, type Tone } from '$lib/ui';
  import { riskLook } from '../safety/risks';

  const decisions: Record<string, string> = {
    free: 'Needed no permission',
    grant: 'Allowed by a permission that you gave',
    flag: 'Allowed with --approve',
    asked: 'Asked you',
    once: 'You allowed it once',
    wider: 'You allowed it once, with wider rights',
    run: 'You allowed it for that answer',
    conversation: 'You allowed it for the conversation',
    always: 'You allowed it always',
    refused: 'You denied it',
    policy: 'Hearth does not allow this',
    nobody: 'Nobody was there to ask',
    user: 'You did this',
  };
  const tones: Record<string, Tone> = { done: 'ok', failed: 'danger', denied: 'warning', waiting: 'accent', running: 'accent' };

  let { line, title }: service.LogLine = $props();
  const when = $derived(new Date(line.time).toLocaleString('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' }));
  const risks = $derived(line.risks.map((risk) => riskLook(risk).name).join(', '));
</script>

<li>
  <p class="what selectable"><strong>{line.verb}</strong> {line.target}</p>
  <Badge tone={tones[line.outcome]}>{line.outcome.replace(/^./, (first) => first.toUpperCase())}</Badge>
  <p class="about muted">
    {[when, decisions[line.decision] ?? line.decision, risks].filter(Boolean).join(' · ')}
    {#if title}· <button onclick={() => nav.openConversation(line.conversation)}>{title}</button>{/if}
  </p>
  {#if line.detail && line.outcome !== 'cancelled'}<p class="about muted selectable">{line.detail}</p>{/if}
</li>

<style>
  li { display: grid; grid-template-columns: 1fr auto; align-items: start; gap: 2px var(--space-3); padding: 10px var(--space-4); overflow-wrap: anywhere; }
  li:not(:first-child) { border-top: 1px solid var(--border); }
  .what { max-height: 9em; overflow-y: auto; white-space: pre-wrap; }
  .about { grid-column: 1 / -1; font-size: var(--text-xs); }
  button { color: var(--accent-text); }
  button:hover { text-decoration: underline; }
</style>
