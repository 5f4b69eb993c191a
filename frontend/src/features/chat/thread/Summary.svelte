<!-- Where older messages were replaced, for the model, by a summary. -->
<script lang="ts">
  import Markdown from '$lib/markdown/Markdown.svelte';
  import FoldVertical from '@lucide/svelte/icons/fold-vertical';
  import Fold from './Fold.svelte';

  let { text }: { text: string } = $props();
</script>

<div>
  <Fold>
    {#snippet line()}<FoldVertical size={14} /><span class="truncate">Earlier messages were summarised to make room</span>{/snippet}
    <Markdown {text} />
  </Fold>
</div>

<style>
  div { padding-top: var(--space-2); border-top: 1px dashed var(--border-strong); }
</style>
