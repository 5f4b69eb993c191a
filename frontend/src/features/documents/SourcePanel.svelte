<script lang="ts">
  import type { core } from '$go/models';
  import { Button } from '$lib/ui';

  let { source, onclose }: { source: core.Source; onclose: () => void } = $props();
</script>

<Button onclick={onclose}>Close</Button>
<p>{source.text}</p>
