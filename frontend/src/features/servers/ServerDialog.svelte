<script lang="ts">
  import type { core, service } from '$go/models';
  import { HasKeyring, KeyVariable, Save } from '$go/service/Providers';
  import { asProblem, live } from '$lib/backend';
  import { plural } from '$lib/format';
  import { Button, Dialog, ProblemNote, Select, Switch, TextField, toast } from '$lib/ui';
  import { untrack } from 'svelte';
  import { formFor } from './form';

  const kinds = [
    { value: 'openai', label: 'OpenAI-compatible server' },
    { value: 'anthropic', label: 'Anthropic' },
  ];

  let { server, onclose }: { server?: service.ProviderView; onclose: () => void } = $props();
  const form = $state(untrack(() => formFor(server)));
  let context = $state(String(form.context || ''));
  let saving = $state(false);
  let problem = $state<core.Problem>();
  const hasKeyring = live([], HasKeyring);
  const anthropic = $derived(form.kind === 'anthropic');
  const contextError = $derived(/^\d{0,8}$/.test(context.trim()) ? '' : 'Write a whole number, such as 8192.');
  const keyHint = $derived(server?.provider.has_key ? 'Leave it empty to keep the stored key.' : 'It is kept in this computer’s keyring.');

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    [saving, problem] = [true, undefined];
    try {
      const { name, models } = await Save({ ...form, context: Number(context) });
      toast(`${name} is ready, with ${plural(models.length, 'model')}.`, { detail: 'Choose one in the model picker of a chat.' });
      onclose();
    } catch (thrown) {
      problem = asProblem(thrown);
    } finally {
      saving = false;
    }
  }
</script>

<Dialog open title={server ? `Edit ${server.provider.name}` : 'Add a server'} description="A conversation with one of its models is sent there, with the passages that it draws on." {onclose}>
  <form id="server" onsubmit={save}>
    <Select label="Kind of server" options={kinds} bind:value={form.kind} onchange={() => (form.url = '')} />
    {#if !anthropic}<TextField label="Address" placeholder="http://localhost:8080/v1" bind:value={form.url} />{/if}
    {#if hasKeyring.value ?? true}
      <TextField label={anthropic ? 'API key' : 'API key (if it needs one)'} type="password" autocomplete="off" hint={keyHint} bind:value={form.key} />
    {:else}
      <div class="keyless">
        <p>
          Take a key from the environment
          <small class="muted">
            This computer has no keyring, and Hearth never writes a key to a plain file. If the server needs one, start Hearth with it in
            {#await KeyVariable($state.snapshot(form)) then variable}<code class="selectable">{variable}</code>{/await}.
          </small>
        </p>
        <Switch label="Take a key from the environment" bind:checked={form.keyFromEnvironment} />
      </div>
    {/if}
    <TextField label="Name (optional)" maxlength={60} bind:value={form.name} />
    <details>
      <summary>More options</summary>
      <div>
        <TextField label="Model" hint="Only needed if the server does not list it." bind:value={form.model} />
        <TextField label="Context size in tokens" placeholder="Ask the server" inputmode="numeric" error={contextError} bind:value={context} />
      </div>
    </details>
    {#if problem}<ProblemNote {problem} />{/if}
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button variant="primary" type="submit" form="server" busy={saving} disabled={!!contextError || (!anthropic && !form.url.trim())}>Test and save</Button>
  {/snippet}
</Dialog>

<style>
  form, details div { display: flex; flex-direction: column; gap: var(--space-3); }
  summary { width: fit-content; color: var(--text-muted); font-size: var(--text-sm); cursor: pointer; }
  details div { margin-top: var(--space-3); }
  .keyless { display: flex; align-items: center; gap: var(--space-4); font-size: var(--text-sm); font-weight: 500; }
  small { display: block; font-size: var(--text-xs); font-weight: 400; }
</style>
