<script lang="ts">
  import type { chat } from '$go/models';
  import { Rename } from '$go/service/Chats';
  import { asProblem } from '$lib/backend';
  import { Button, Dialog, TextField } from '$lib/ui';

  let { conversation, onclose }: { conversation: chat.Conversation; onclose: () => void } = $props();
  let title = $derived(conversation.title);
  let error = $state('');

  function rename(): void {
    Rename(conversation.id, title).then(onclose, (failure) => (error = asProblem(failure).message));
  }
</script>

<Dialog open title="Rename the conversation" {onclose}>
  <form id="rename" onsubmit={rename}>
    <TextField label="Title" hideLabel bind:value={title} {error} onfocus={(event) => event.currentTarget.select()} />
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" form="rename" disabled={!title.trim()}>Rename</Button>
  {/snippet}
</Dialog>
