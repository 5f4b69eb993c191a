<script lang="ts">
  import type { service } from '$go/models';
  import { Remove, Unload } from '$go/service/Models';
  import { Use } from '$go/service/Providers';
  import { attempt } from '$lib/backend';
  import { formatBytes } from '$lib/format';
  import { Badge, Button, confirm, Menu, Row, type Action } from '$lib/ui';
  import Power from '@lucide/svelte/icons/power';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { choices } from './models';

  let { model }: { model: service.InstalledModel } = $props();
  const ref = $derived(`local:${model.id}`);
  const isDefault = $derived(choices.value?.default === ref);
  // HEARTH_LLM_URL outranks the setting.
  const canChoose = $derived(model.job === 'chat' && !isDefault && !choices.value?.default.startsWith('env:'));
  const actions: Action[] = $derived([
    ...(model.state ? [{ label: 'Free its memory', icon: Power, run: () => attempt(() => Unload(model.id)) }] : []),
    { label: 'Remove…', icon: Trash2, danger: true, run: remove },
  ]);

  async function remove(): Promise<void> {
    const kept = model.job === 'chat' ? 'Your conversations are kept.' : 'Documents are then searched by their exact words only.';
    const question = { title: `Remove ${model.name}?`, message: `This frees ${formatBytes(model.bytes)}. ${kept}`, action: 'Remove', danger: true };
    if (await confirm(question)) await attempt(() => Remove(model.id));
  }
</script>

<Row title={model.name} description={`${model.goodFor || `Imported from ${model.source}.`} ${model.note}`}>
  {#snippet badge()}
    <span class="size muted small">{formatBytes(model.bytes)}</span>
    {#if model.job === 'search'}<Badge>For search</Badge>{/if}
    {#if isDefault}<Badge tone="accent">Default</Badge>{/if}
    {#if model.state}<Badge tone="ok">{model.state === 'loading' ? 'Loading…' : 'In memory'}</Badge>{/if}
  {/snippet}
  {#if canChoose}<Button size="small" aria-label="Make {model.name} the default" onclick={() => attempt(() => Use(ref))}>Make default</Button>{/if}
  <Menu label="More for {model.name}" items={actions} />
</Row>

<style>
  .size { font-weight: 400; }
</style>
