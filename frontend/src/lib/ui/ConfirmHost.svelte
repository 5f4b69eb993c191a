<!-- Draws the question of confirm(). The shell holds the only one. -->
<script lang="ts">
  import { asking } from '../confirm.svelte';
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
</script>

{#each asking.current ? [asking.current] : [] as question (question)}
  <Dialog open title={question.title} description={question.message} onclose={() => question.answer(false)}>
    {#snippet footer()}
      <Button onclick={() => question.answer(false)}>Cancel</Button>
      <Button variant={question.danger ? 'danger' : 'primary'} onclick={() => question.answer(true)}>{question.action}</Button>
    {/snippet}
  </Dialog>
{/each}
