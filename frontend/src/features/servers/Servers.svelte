<!-- Settings → Servers. -->
<script lang="ts">
  import type { service } from '$go/models';
  import { Adopt, Discover, List, Remove, Save } from '$go/service/Providers';
  import { attempt, live } from '$lib/backend';
  import { plural } from '$lib/format';
  import { Badge, Button, confirm, EmptyState, Menu, Page, ProblemNote, Row, Section, toast, type Action } from '$lib/ui';
  import Cloud from '@lucide/svelte/icons/cloud';
  import Laptop from '@lucide/svelte/icons/laptop';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import Server from '@lucide/svelte/icons/server';
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { formFor } from './form';
  import ServerDialog from './ServerDialog.svelte';

  const servers = live('settings', List);
  const running = live([], Discover);
  const offered = $derived(running.value?.filter(({ url }) => !servers.value?.some(({ provider }) => provider.url === url)) ?? []);
  let editing = $state<{ server?: service.ProviderView }>();

  async function check(server: service.ProviderView): Promise<void> {
    await attempt(async () => {
      const { name, models } = await Save(formFor(server));
      toast(`${name} answers, with ${plural(models.length, 'model')}.`);
    });
  }

  async function remove({ provider }: service.ProviderView): Promise<void> {
    const message = `${provider.has_key ? 'Its key is deleted from the keyring. ' : ''}Your conversations are kept.`;
    if (await confirm({ title: `Remove ${provider.name}?`, message, action: 'Remove', danger: true })) await attempt(() => Remove(provider.id));
  }

  const actionsFor = (server: service.ProviderView): Action[] => [
    { label: 'Test, and refresh its models', icon: RefreshCw, run: () => check(server) },
    { label: 'Edit…', icon: Pencil, run: () => (editing = { server }) },
    { label: 'Remove…', icon: Trash2, danger: true, run: () => remove(server) },
  ];
</script>

<Page title="Servers" description="Chat through Ollama, LM Studio, Anthropic or any OpenAI-compatible server. Their models appear in the model picker.">
  {#snippet actions()}
    {#if servers.value?.length}<Button icon={Plus} onclick={() => (editing = {})}>Add a server</Button>{/if}
  {/snippet}
  {#if servers.problem}<ProblemNote problem={servers.problem} onretry={servers.reload} />{/if}

  {#if offered.length > 0}
    <Section title="Running on this computer">
      {#each offered as found (found.url)}
        <Row icon={Laptop} title={found.name} description="{plural(found.models.length, 'model')} at {found.url}">
          <Button size="small" aria-label="Use {found.name}" onclick={() => attempt(() => Adopt(found.url, ''))}>Use it</Button>
        </Row>
      {/each}
    </Section>
  {/if}

  {#if servers.value?.length === 0}
    <EmptyState icon={Server} title="No servers" description="Hearth needs none: it runs models on this computer. Add one to use a larger model elsewhere.">
      <Button variant="primary" icon={Plus} onclick={() => (editing = {})}>Add a server</Button>
    </EmptyState>
  {:else if servers.value}
    <Section title="Added">
      {#each servers.value as server (server.provider.id)}
        {const { name, url, models } = $derived(server.provider)}
        <Row icon={server.remote ? Cloud : Laptop} title={name} description="{plural(models.length, 'model')} at {url}">
          {#snippet badge()}
            <Badge tone={server.remote ? 'warning' : 'ok'}>{server.remote ? 'Leaves this computer' : 'On this computer'}</Badge>
          {/snippet}
          <Menu label="More for {name}" items={actionsFor(server)} />
        </Row>
      {/each}
    </Section>
  {/if}
</Page>

{#if editing}<ServerDialog server={editing.server} onclose={() => (editing = undefined)} />{/if}
