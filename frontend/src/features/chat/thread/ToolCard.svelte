<!-- One call of a tool, or one look-up of passages: verb, target and status on a line that opens. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { plural } from '$lib/format';
  import { Badge, Spinner, type Icon, type Tone } from '$lib/ui';
  import Ban from '@lucide/svelte/icons/ban';
  import Check from '@lucide/svelte/icons/check';
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleStop from '@lucide/svelte/icons/circle-stop';
  import Hand from '@lucide/svelte/icons/hand';
  import Search from '@lucide/svelte/icons/search';
  import FileChip from '../FileChip.svelte';
  import Fold from './Fold.svelte';
  import PassageList from './PassageList.svelte';
  import View from './View.svelte';

  const looks: Record<string, { icon: Icon; word?: string; tone?: Tone }> = {
    waiting: { icon: Hand, word: 'Waiting', tone: 'accent' },
    done: { icon: Check },
    failed: { icon: CircleAlert, word: 'Failed', tone: 'danger' },
    denied: { icon: Ban, word: 'Denied', tone: 'warning' },
    cancelled: { icon: CircleStop, word: 'Cancelled' },
  };

  let { card, open }: { card: core.Outcome; open?: boolean } = $props();
  const look = $derived(looks[card.status]);
  const sources = $derived(card.result.sources ?? []);
  // The line has room for about this much of the target.
  const cutShort = $derived(/^.{50}|\n/.test(card.target ?? ''));
  const name = $derived(card.call.name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase()));
</script>

<Fold startOpen={open}>
  {#snippet line()}
    {#if !look}<Spinner />{:else if sources.length > 0}<Search size={14} />{:else}<look.icon size={14} />{/if}
    <span class="truncate" data-status={card.status}>
      <span class="verb">{card.verb || name}</span>
      {card.status === 'writing' ? card.call.arguments.slice(-60) : card.target}
    </span>
    {#if sources.length > 0}<Badge>{plural(sources.length, 'passage')}</Badge>{/if}
    {#if card.approved}<Badge tone="ok">You allowed this</Badge>{/if}
    {#if look?.word}<Badge tone={look.tone}>{look.word}</Badge>{/if}
  {/snippet}
  {#if card.call.arguments && !card.result.view}<View label="Request" view={{ kind: 'terminal', text: card.call.arguments }} />{/if}
  {#if card.result.view && cutShort}<p class="target selectable">{card.target}</p>{/if}
  {#if card.result.view}<View view={card.result.view} follow={card.status === 'running'} />{/if}
  {#if card.result.text && (!card.result.view || card.status !== 'done')}<View label="Result" view={{ kind: 'text', text: card.result.text }} />{/if}
  {#if sources.length > 0}<PassageList {sources} />{/if}
  {#each card.result.files ?? [] as path, index (index)}<div><FileChip {path} /></div>{/each}
  {#if !card.call.arguments && !card.result.text && sources.length === 0}<p>Nothing was found.</p>{/if}
</Fold>

<style>
  .verb { margin-right: 2px; font-weight: 600; }
  .target { white-space: pre-wrap; overflow-wrap: anywhere; }
</style>
