<script lang="ts">
  import { Quit } from '$go/desktop/Shell';
  import { Folders } from '$go/service/Settings';
  import { live } from '$lib/backend';
  import { shortcut } from '$lib/format';
  import { setSetting, settings } from '$lib/settings';
  import { Button, FileActions, Page, Row, Section, Select } from '$lib/ui';

  const folders = live([], Folders);
  const themes = [
    { value: 'system', label: 'Same as the system' },
    { value: 'light', label: 'Light' },
    { value: 'dark', label: 'Dark' },
  ];
  const steps = $derived(settings.value?.chat.max_steps ?? 25);
  const stepOptions = $derived(
    [5, 10, 25, 50, 100].filter((n) => n !== steps).concat(steps).sort((a, b) => a - b).map((n) => ({ value: String(n), label: `${n} steps` })),
  );
  const keys = [
    ['Search and commands', shortcut('K')],
    ['New chat', shortcut('N')],
    ['Show or hide the sidebar', shortcut('B')],
    ['Settings', shortcut(',')],
    ['Stop the answer', 'Esc'],
    ['New line in a message', 'Shift+Enter'],
    ['Attach one of your documents', '@'],
    ['Commands in a message', '/'],
  ];
</script>

<Page title="General">
  <Section>
    <Row title="Appearance">
      <Select label="Appearance" options={themes} value={settings.value?.appearance.theme ?? 'system'} onchange={(theme) => setSetting('appearance.theme', theme)} />
    </Row>
    <Row title="Step limit" description="After this many steps on one request, Hearth pauses and asks whether to continue.">
      <Select label="Step limit" options={stepOptions} value={String(steps)} onchange={(limit) => setSetting('chat.max_steps', Number(limit))} />
    </Row>
  </Section>

  {#if folders.value}
    <Section title="Folders">
      <Row title="Conversations, search index and settings" description={folders.value.home}><FileActions path={folders.value.home} /></Row>
      <Row title="Downloaded models" description={folders.value.cache}><FileActions path={folders.value.cache} /></Row>
    </Section>
  {/if}

  <Section title="Keyboard">
    <dl>
      {#each keys as [what, key] (what)}
        <div><dt>{what}</dt><dd><kbd>{key}</kbd></dd></div>
      {/each}
    </dl>
  </Section>

  <Section>
    <Row title="Quit Hearth" description="Where the desktop has a tray, closing the window leaves Hearth running there.">
      <Button onclick={() => Quit()}>Quit</Button>
    </Row>
  </Section>
</Page>

<style>
  dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 10px var(--space-6); margin: 0; padding: var(--space-4); }
  dl div { display: flex; justify-content: space-between; gap: var(--space-3); }
  dd { margin: 0; }
</style>
