<!-- The top of the side panel: its file, and the button that closes it. -->
<script lang="ts">
  import { fileName } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { IconButton } from '$lib/ui';
  import X from '@lucide/svelte/icons/x';

  let { path }: { path: string } = $props();
</script>

<header>
  <h2 class="truncate" title={path}>{fileName(path)}</h2>
  <IconButton icon={X} label="Close" onclick={() => nav.closePanel()} />
</header>

<style>
  header { display: flex; flex: none; align-items: center; gap: var(--space-2); height: var(--bar); padding: 0 var(--space-3) 0 var(--space-5); }
  h2 { flex: 1; font-size: var(--text-read); }
</style>
