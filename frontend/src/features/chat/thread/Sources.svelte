<!-- Under an answer: what it cites, and, folded, what else was retrieved for it. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { plural } from '$lib/format';
  import type { FindSource } from '$lib/markdown/render';
  import FileChip from '../FileChip.svelte';
  import Fold from './Fold.svelte';
  import PassageList from './PassageList.svelte';

  let { cited, retrieved, findSource }: { cited: number[]; retrieved: core.Source[]; findSource: FindSource } = $props();
  const chips = $derived(cited.filter((number, index) => cited.indexOf(number) === index).flatMap((number) => findSource(number) ?? []));
  const others = $derived(retrieved.filter(({ number }) => !cited.includes(number)));
</script>

{#if chips.length > 0}
  <div role="group" aria-label="Sources">
    {#each chips as source (source.number)}<FileChip path={source.path} {source} />{/each}
  </div>
  {#if others.length > 0}
    <Fold>
      {#snippet line()}{plural(others.length, 'more passage')} found{/snippet}
      <PassageList sources={others} />
    </Fold>
  {/if}
{/if}

<style>
  div { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 2px; }
</style>
