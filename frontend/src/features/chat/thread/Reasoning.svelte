<script lang="ts">
  import Markdown from '$lib/markdown/Markdown.svelte';
  import { Spinner } from '$lib/ui';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import Fold from './Fold.svelte';

  let { text, thinking = false }: { text: string; thinking?: boolean } = $props();
</script>

<Fold>
  {#snippet line()}
    {#if thinking}<Spinner />Thinking…{:else}<Lightbulb size={14} />Reasoning{/if}
  {/snippet}
  <Markdown {text} />
</Fold>
