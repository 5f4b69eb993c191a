<script lang="ts">
  import type { core } from '$go/models';
  import { plural } from '$lib/format';

  let { message }: { message: core.Message } = $props();
  const usage = $derived(message.usage);
  const speed = $derived(usage?.perSecond && `${usage.perSecond.toFixed(usage.perSecond < 10 ? 1 : 0)} tokens a second`);
  const cached = $derived(usage?.cached && `${usage.cached.toLocaleString('en')} cached`);
  const detail = $derived(usage && `Read ${plural(usage.prompt, 'token')} (${usage.cached.toLocaleString('en')} cached), wrote ${plural(usage.output, 'token')}`);
</script>

<span class="truncate" title={detail}>{[message.model, speed, cached].filter(Boolean).join(' · ')}</span>

<style>
  span { margin-left: var(--space-2); color: var(--text-faint); font-size: var(--text-xs); }
</style>
