<!-- Why a look-up was incomplete. A missing search model is true of every answer, so it gets one quiet line. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { nav } from '$lib/navigation.svelte';
  import { ProblemNote } from '$lib/ui';
  import Info from '@lucide/svelte/icons/info';
  import Fold from './Fold.svelte';

  let { problem }: { problem: core.Problem } = $props();
</script>

{#if problem.code === 'no_search_model'}
  <Fold>
    {#snippet line()}<Info size={14} />Searched by exact words only{/snippet}
    <ProblemNote {problem} tone="neutral" action={{ label: 'Open Documents', run: () => nav.go('documents') }} />
  </Fold>
{:else}
  <ProblemNote {problem} tone="warning" />
{/if}
