<!-- What to do about a problem. -->
<script lang="ts">
  import { withoutCommand } from '../format';
  import Prose from './Prose.svelte';

  let { text }: { text: string } = $props();
</script>

<Prose text={withoutCommand(text)} />
