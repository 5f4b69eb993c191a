<!-- Settings → Safety. -->
<script lang="ts">
  import { PickFolder } from '$go/desktop/Shell';
  import { Sandbox } from '$go/service/Activity';
  import { Permissions, Revoke } from '$go/service/Safety';
  import { attempt, live } from '$lib/backend';
  import { fileName, formatDate } from '$lib/format';
  import { setSetting, settings } from '$lib/settings';
  import { Badge, Button, Page, ProblemNote, Row, Section, Switch } from '$lib/ui';
  import Plus from '@lucide/svelte/icons/plus';
  import { places, setFreeToRead } from './places';

  const permissions = live('activity', Permissions);
  const sandbox = live([], Sandbox);
  const folders = $derived([...new Set([...(places.value?.usual ?? []), ...(places.value?.folders ?? [])])]);
  const problem = $derived(permissions.problem ?? places.problem);

  function addFolder(): void {
    void attempt(async () => {
      const folder = await PickFolder('Let Hearth read this folder');
      if (folder) await setFreeToRead(folder, true);
    });
  }
</script>

<Page title="Safety" description="Hearth asks before it changes a file or runs a program. It never opens your keys, passwords or browser profiles.">
  {#if problem}<ProblemNote {problem} onretry={() => Promise.all([permissions.reload(), places.reload()])} />{/if}
  <Section>
    <Row title="Read-only mode" description="Hearth can look and answer, and nothing else, whatever you have allowed.">
      <Switch label="Read-only mode" checked={settings.value?.safety.read_only ?? false} onchange={(on) => setSetting('safety.read_only', on)} />
    </Row>
    {#if sandbox.value}
      <Row title="Sandbox for commands" description="{sandbox.value.detail} {sandbox.value.remedy ?? ''}">
        {#snippet badge()}<Badge tone={sandbox.value?.state === 'ok' ? 'ok' : 'warning'}>{sandbox.value?.state === 'ok' ? 'Working' : 'Limited'}</Badge>{/snippet}
      </Row>
    {/if}
  </Section>

  <Section title="Free to read" description="Besides each conversation’s workspace.">
    {#snippet actions()}<Button size="small" icon={Plus} onclick={addFolder}>Add a folder…</Button>{/snippet}
    {#each folders as folder (folder)}
      <Row title={fileName(folder)} description={folder}>
        <Switch label="Read {fileName(folder)}" checked={places.value?.folders.includes(folder) ?? false} onchange={(free) => setFreeToRead(folder, free)} />
      </Row>
    {:else}
      <Row title="No other folder" description="Hearth asks before it reads anywhere else." />
    {/each}
  </Section>

  <Section title="Allowed without asking">
    {#each permissions.value ?? [] as { grant, title } (grant.id)}
      <Row title={grant.label.replace(/^./, (first) => first.toUpperCase())} description="{grant.conversation ? `In “${title}”` : 'Always'}, since {formatDate(grant.time)}">
        <Button size="small" aria-label="Revoke: {grant.label}" onclick={() => attempt(() => Revoke(grant.id))}>Revoke</Button>
      </Row>
    {:else}
      <Row title="Nothing yet" description="What you allow “always”, or for one conversation, is listed here." />
    {/each}
  </Section>
</Page>
