<!-- Settings → Memory. -->
<script lang="ts">
  import type { memory } from '$go/models';
  import { Add, Delete, Edit, List } from '$go/service/Memories';
  import { asProblem, attempt, live } from '$lib/backend';
  import { Button, Dialog, EmptyState, IconButton, Page, ProblemNote, Row, Section, Switch, TextField, toast } from '$lib/ui';
  import Brain from '@lucide/svelte/icons/brain';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { categories, switchCategory } from '../capabilities/categories';

  const facts = live('memory', List);
  const on = $derived(categories.value?.find(({ name }) => name === 'Memory')?.on ?? true);
  let editor = $state({ open: false, id: 0, text: '', error: '' });

  function write(fact?: memory.Fact): void {
    editor = { open: true, id: fact?.id ?? 0, text: fact?.text ?? '', error: '' };
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await (editor.id ? Edit(editor.id, editor.text) : Add(editor.text));
      editor.open = false;
    } catch (thrown) {
      const { message, remedy } = asProblem(thrown);
      editor.error = `${message} ${remedy ?? ''}`;
    }
  }

  async function forget(fact: memory.Fact): Promise<void> {
    if (await attempt(() => Delete(fact.id))) toast('Forgotten.', { action: { label: 'Undo', run: () => attempt(() => Add(fact.text)) } });
  }
</script>

<Page title="Memory" description="Facts about you that Hearth carries from one conversation to the next. They are stored on this computer, and given to the model that you chat with.">
  <Section>
    <Row title="Use memory" description={on ? 'Each new memory shows in the chat where it is saved.' : 'Hearth neither reads nor saves memories. Those below are kept.'}>
      <Switch label="Use memory" checked={on} onchange={(use) => switchCategory('Memory', use)} />
    </Row>
  </Section>
  {#if facts.problem}<ProblemNote problem={facts.problem} onretry={facts.reload} />{/if}

  {#if facts.value?.length === 0}
    <EmptyState icon={Brain} title="Nothing remembered yet" description="Say “remember that I am vegetarian” in a chat, or add a fact here.">
      <Button icon={Plus} onclick={() => write()}>Add a memory</Button>
    </EmptyState>
  {:else if facts.value}
    <Section title="Remembered">
      {#snippet actions()}<Button size="small" icon={Plus} onclick={() => write()}>Add a memory</Button>{/snippet}
      <ul>
        {#each facts.value as fact (fact.id)}
          <li>
            <p class="selectable">{fact.text}</p>
            <IconButton icon={Pencil} label="Edit this memory" size="small" onclick={() => write(fact)} />
            <IconButton icon={Trash2} label="Forget this memory" size="small" onclick={() => forget(fact)} />
          </li>
        {/each}
      </ul>
    </Section>
  {/if}
</Page>

<Dialog bind:open={editor.open} title={editor.id ? 'Edit a memory' : 'Add a memory'}>
  <form id="memory" onsubmit={save}>
    <TextField label="One short fact" placeholder="I live in Lisbon." error={editor.error} bind:value={editor.text} />
  </form>
  {#snippet footer()}
    <Button onclick={() => (editor.open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form="memory" disabled={!editor.text.trim()}>Save</Button>
  {/snippet}
</Dialog>

<style>
  ul { margin: 0; padding: 0; list-style: none; }
  li { display: flex; align-items: center; gap: var(--space-1); padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4); }
  li + li { border-top: 1px solid var(--border); }
  p { flex: 1; min-width: 0; overflow-wrap: anywhere; }
</style>
