<!-- The part of a run that is not stored yet. -->
<script lang="ts">
  import type { service } from '$go/models';
  import Markdown from '$lib/markdown/Markdown.svelte';
  import type { FindSource } from '$lib/markdown/render';
  import { ProgressBar, Spinner } from '$lib/ui';
  import ApprovalCard from '../../safety/ApprovalCard.svelte';
  import Reasoning from './Reasoning.svelte';
  import ToolCard from './ToolCard.svelte';

  let { live, findSource }: { live: service.Live; findSource: FindSource } = $props();
  const cards = $derived(live.calls.filter(({ call }) => !live.approvals.some(({ callId }) => callId === call.id)));
  const silent = $derived(!live.text && !live.reasoning && live.calls.length + live.approvals.length === 0);
</script>

{#if live.reasoning}<Reasoning text={live.reasoning} thinking={!live.text && live.calls.length === 0} />{/if}
{#if live.text}<Markdown text={live.text} {findSource} />{/if}
{#each cards as card (card.call.id)}<ToolCard {card} open={card.status === 'running' && !!card.result.view} />{/each}
{#each live.approvals as approval (approval.id)}<ApprovalCard {approval} />{/each}
{#if live.progress?.total && live.progress.done > 0}
  <div class="bar muted"><ProgressBar progress={live.progress} compact /></div>
{:else if live.progress || silent}
  <p class="muted small" role="status"><Spinner />{live.progress?.label ?? 'Working'}…</p>
{/if}

<style>
  .bar { max-width: 300px; }
  p { display: flex; align-items: center; gap: var(--space-2); min-height: 26px; }
</style>
