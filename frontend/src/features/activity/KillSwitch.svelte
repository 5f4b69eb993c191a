<!-- In the sidebar, for as long as anything runs. -->
<script lang="ts">
  import { Button } from '$lib/ui';
  import OctagonX from '@lucide/svelte/icons/octagon-x';
  import { conversations } from '../conversations/conversations.svelte';
  import { processes, stopEverything } from './activity';

  const busy = $derived([...(conversations.value ?? []), ...(processes.value ?? [])].some(({ running }) => running));
</script>

{#if busy}<Button icon={OctagonX} onclick={stopEverything}>Stop everything</Button>{/if}
