<script lang="ts">
  import { PickFiles } from '$go/desktop/Shell';
  import type { service } from '$go/models';
  import { attempt } from '$lib/backend';
  import { formatDuration } from '$lib/format';
  import { setSetting, settings } from '$lib/settings';
  import { Button, ProblemNote, Row, Section, Select } from '$lib/ui';

  let { overview }: { overview: service.ModelOverview } = $props();
  const engine = $derived(settings.value?.engine);
  const description = $derived(overview.engine ? `${overview.engine.origin} · ${overview.engine.path}` : engine?.path || 'None yet. Hearth fetches it with your first chat model.');

  function options(usual: number[], current: number, label: (value: number) => string): { value: string; label: string }[] {
    return [...new Set([...usual, current])].sort((a, b) => a - b).map((value) => ({ value: String(value), label: label(value) }));
  }

  async function choose(): Promise<void> {
    const [path] = await PickFiles('Choose llama-server');
    if (path) await setSetting('engine.path', path);
  }
</script>

{#if engine}
  <Section title="Engine" description="The program that runs models on this computer.">
    <Row title="In use" {description}>
      {#if engine.path}
        <Button size="small" onclick={() => setSetting('engine.path', '')}>Let Hearth choose</Button>
      {:else}
        <Button size="small" onclick={() => attempt(choose)}>Use my own…</Button>
      {/if}
      {#snippet below()}
        {#if overview.engine?.note}<ProblemNote tone="neutral" problem={{ code: '', message: overview.engine.note }} />{/if}
        {#if engine.path && overview.engineProblem}<ProblemNote problem={overview.engineProblem} />{/if}
      {/snippet}
    </Row>
    <Row title="Free the memory after" description="A model that you are not using is unloaded. The next answer then takes a little longer.">
      <Select
        label="Free the memory after"
        options={options([5, 15, 60, 240], engine.idle_minutes, (minutes) => formatDuration(minutes * 60))}
        value={String(engine.idle_minutes)}
        onchange={(minutes) => setSetting('engine.idle_minutes', Number(minutes))}
      />
    </Row>
    <Row title="Context size" description="How much text a model keeps in mind at once, up to its own limit. More takes more memory.">
      <Select
        label="Context size"
        options={options([0, 4096, 8192, 16384, 32768, 65536], engine.context, (tokens) => (tokens ? `${tokens.toLocaleString('en')} tokens` : 'Automatic'))}
        value={String(engine.context)}
        onchange={(tokens) => setSetting('engine.context', Number(tokens))}
      />
    </Row>
  </Section>
{/if}
