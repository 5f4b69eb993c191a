<script lang="ts">
  import type { shell } from '$go/models';
  import { ProcessLog, StopProcess } from '$go/service/Activity';
  import { attempt, live } from '$lib/backend';
  import { Badge, Button, Row } from '$lib/ui';
  import View from '../chat/thread/View.svelte';

  const REFRESH_MS = 1000;

  let { process }: { process: shell.Process } = $props();
  let open = $state(false);
  const log = live('activity', () => ProcessLog(process.id));

  $effect(() => {
    if (!open || !process.running) return;
    const timer = setInterval(() => void log.reload(), REFRESH_MS);
    return () => clearInterval(timer);
  });
</script>

<Row title={process.command} description="In {process.workspace}. What it changes cannot be undone.">
  {#snippet badge()}<Badge tone={process.running ? 'ok' : 'neutral'}>{process.running ? 'Running' : 'Ended'}</Badge>{/snippet}
  <Button size="small" aria-expanded={open} onclick={() => (open = !open)}>{open ? 'Hide output' : 'Show output'}</Button>
  {#if process.running}<Button size="small" aria-label="Stop {process.command}" onclick={() => attempt(() => StopProcess(process.id))}>Stop</Button>{/if}
  {#snippet below()}
    {#if open}<View follow view={{ kind: 'terminal', text: log.problem?.message ?? (log.value || 'Nothing yet.') }} />{/if}
  {/snippet}
</Row>
