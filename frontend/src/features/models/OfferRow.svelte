<!-- A model of the catalogue, and how it suits this machine. Its children are the buttons. -->
<script lang="ts">
  import type { service } from '$go/models';
  import { Badge, Row } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import { downloadSize } from './models';

  let { model, children }: { model: service.ModelOffer; children: Snippet } = $props();
</script>

<Row title={model.name} description={model.goodFor} {children}>
  {#snippet badge()}
    <span class="size muted small">{downloadSize(model)}</span>
    {#if model.job === 'search'}
      <Badge>For search</Badge>
    {:else if model.recommended}
      <Badge tone="accent">Recommended</Badge>
    {:else if model.fit === 'too_large'}
      <Badge tone="warning">Needs {model.memoryGB} GB of memory</Badge>
    {:else if model.fit === 'slow'}
      <Badge tone="warning">Slow here</Badge>
    {/if}
  {/snippet}
</Row>

<style>
  .size { font-weight: 400; }
</style>
