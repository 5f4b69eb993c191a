<!-- A model server that already runs on this machine. -->
<script lang="ts">
  import type { provider } from '$go/models';
  import { Adopt } from '$go/service/Providers';
  import { attempt } from '$lib/backend';
  import { plural } from '$lib/format';
  import { Button, Row, Select } from '$lib/ui';

  let { server }: { server: provider.Found } = $props();
  let model = $derived(server.models[0] ?? '');
  let busy = $state(false);

  async function adopt(): Promise<void> {
    busy = true;
    await attempt(() => Adopt(server.url, model));
    busy = false;
  }
</script>

<Row
  title="{server.name} is running here"
  description={model ? `It has ${server.models.length === 1 ? model : plural(server.models.length, 'model')} ready to use.` : 'It has no chat model yet.'}
>
  {#if server.models.length > 1}
    <Select label="Model of {server.name}" options={server.models.map((name) => ({ value: name, label: name }))} bind:value={model} />
  {/if}
  {#if model}<Button variant="primary" {busy} onclick={adopt}>Use {server.name}</Button>{/if}
</Row>
