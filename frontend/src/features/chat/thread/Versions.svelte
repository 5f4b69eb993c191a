<!-- Arrows between the versions that edit and retry made of an entry. -->
<script lang="ts">
  import type { core } from '$go/models';
  import { ShowVersion } from '$go/service/Chats';
  import { nav } from '$lib/navigation.svelte';
  import { IconButton } from '$lib/ui';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { chat } from '../state/chat.svelte';

  let { entry }: { entry: core.Entry } = $props();
  const versions = $derived(entry.versions ?? []);
  const index = $derived(versions.indexOf(entry.id));

  function show(version: number | undefined): void {
    nav.closePanel();
    if (version) void chat.change((id) => ShowVersion(id, version));
  }
</script>

{#if versions.length > 1}
  <span>
    <IconButton icon={ChevronLeft} label="Previous version" size="small" disabled={chat.running || index === 0} onclick={() => show(versions[index - 1])} />
    {index + 1} / {versions.length}
    <IconButton icon={ChevronRight} label="Next version" size="small" disabled={chat.running || index === versions.length - 1} onclick={() => show(versions[index + 1])} />
  </span>
{/if}

<style>
  span { display: inline-flex; align-items: center; color: var(--text-muted); font-size: var(--text-xs); font-variant-numeric: tabular-nums; white-space: nowrap; }
</style>
