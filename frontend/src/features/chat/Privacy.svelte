<!-- Whether this conversation stays on this computer. -->
<script lang="ts">
  import { Badge } from '$lib/ui';
  import Cloud from '@lucide/svelte/icons/cloud';
  import Lock from '@lucide/svelte/icons/lock';
  import { chat, choices } from './state/chat.svelte';
</script>

{#if chat.model?.remote}
  <Badge tone="warning" icon={Cloud} title="Your messages, and the passages found for them, go to this server.">Sent to {chat.model.group}</Badge>
{:else if chat.conversation?.remote}
  <Badge tone="warning" icon={Cloud} title="Part of this conversation went to a server.">Was sent to a server</Badge>
{:else if choices.value}
  <Badge tone="ok" icon={Lock} title="Nothing in this conversation has left this computer.">Stays on this computer</Badge>
{/if}
