<!-- An installation or import that is running or waits for the user, with its next step. -->
<script lang="ts">
  import type { service } from '$go/models';
  import { Cancel, Continue, Dismiss } from '$go/service/Models';
  import { attempt } from '$lib/backend';
  import { formatBytes, formatProgress } from '$lib/format';
  import { Button, ProblemNote, ProgressBar } from '$lib/ui';

  let { job }: { job: service.ModelJob } = $props();
  const progress = $derived({ ...job.progress, label: job.progress.label + (job.steps > 1 ? ` (step ${job.step} of ${job.steps})` : '') });
  const figures = $derived(formatProgress(job.progress));
  // Trying again cannot mend a model of the wrong kind.
  const hopeless = $derived(['unsupported', 'invalid'].includes(job.problem?.code ?? ''));
  const proceed = (): Promise<boolean> => attempt(Continue);
</script>

{#if job.state === 'running'}
  <ProgressBar {progress} oncancel={Cancel} />
{:else if job.state === 'cancelled'}
  <div class="line" role="status">
    <div class="text">
      <p><strong>Stopped</strong>{figures && ` at ${figures}`}</p>
      <p class="muted small">What has arrived is kept, even if you quit.</p>
    </div>
    <Button variant="ghost" onclick={() => Dismiss()}>Not now</Button>
    <Button variant="primary" onclick={proceed}>Resume</Button>
  </div>
{:else if job.offer && job.problem}
  <div class="offer">
    <ProblemNote tone="warning" problem={{ code: job.problem.code, message: job.problem.message }} />
    <div class="text">
      <p><strong>{job.offer.name}</strong> <span class="muted">is the next smaller model that is available · {formatBytes(job.offer.bytes)}</span></p>
      <p class="muted small">{job.offer.goodFor}</p>
    </div>
    <div class="line">
      <Button variant="primary" onclick={proceed}>Download {job.offer.name} instead</Button>
      <Button variant="ghost" onclick={() => Dismiss()}>Not now</Button>
    </div>
  </div>
{:else if job.problem}
  <ProblemNote problem={job.problem} action={hopeless ? undefined : { label: 'Try again', run: proceed }} ondismiss={Dismiss} />
{/if}

<style>
  .line { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2); }
  .line .text { flex: 1 1 200px; }
  .offer { display: flex; flex-direction: column; gap: var(--space-4); }
</style>
