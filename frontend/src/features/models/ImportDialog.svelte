<script lang="ts">
  import { PickFiles, PickFolder } from '$go/desktop/Shell';
  import { Import } from '$go/service/Models';
  import { asProblem, attempt } from '$lib/backend';
  import { Button, Dialog, TextField } from '$lib/ui';
  import File from '@lucide/svelte/icons/file';
  import Folder from '@lucide/svelte/icons/folder';

  let { open = $bindable() }: { open: boolean } = $props();
  let source = $state('');
  let name = $state('');
  let error = $state('');

  function pick(ask: () => Promise<string | undefined>): void {
    void attempt(async () => (source = (await ask()) || source));
  }

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await Import(source, name);
      [open, source, name, error] = [false, '', '', ''];
    } catch (thrown) {
      const problem = asProblem(thrown);
      error = `${problem.message} ${problem.remedy ?? ''}`;
    }
  }
</script>

<Dialog bind:open title="Import a model" description="Use your own model or fine-tune. Hearth makes its own copy and leaves yours as it is.">
  <form id="import-model" onsubmit={submit}>
    <TextField
      label="File, folder or Hugging Face address"
      placeholder="owner/name"
      hint="A GGUF file, or safetensors of a Llama, Mistral, Qwen2 or Qwen3 model."
      {error}
      bind:value={source}
    />
    <div>
      <Button size="small" icon={File} onclick={() => pick(async () => (await PickFiles('Choose a GGUF file'))[0])}>Choose a file…</Button>
      <Button size="small" icon={Folder} onclick={() => pick(() => PickFolder('Choose the folder of a model'))}>Choose a folder…</Button>
    </div>
    <TextField label="Name (optional)" maxlength={80} bind:value={name} />
  </form>
  {#snippet footer()}
    <Button onclick={() => (open = false)}>Cancel</Button>
    <Button variant="primary" type="submit" form="import-model" disabled={!source.trim()}>Import</Button>
  {/snippet}
</Dialog>

<style>
  form { display: flex; flex-direction: column; gap: var(--space-3); }
  div { display: flex; flex-wrap: wrap; gap: var(--space-2); }
</style>
