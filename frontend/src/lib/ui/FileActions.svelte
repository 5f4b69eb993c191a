<!-- Open and Show in folder: as icons, or with `labelled` as buttons with text. -->
<script lang="ts">
  import { Open, ShowInFolder } from '$go/desktop/Shell';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import SquareArrowOutUpRight from '@lucide/svelte/icons/square-arrow-out-up-right';
  import { attempt } from '../backend';
  import { fileName } from '../format';
  import Button from './Button.svelte';
  import IconButton from './IconButton.svelte';

  let { path, labelled = false }: { path: string; labelled?: boolean } = $props();
  const open = (): Promise<boolean> => attempt(() => Open(path));
  const show = (): Promise<boolean> => attempt(() => ShowInFolder(path));
</script>

<span role="group" aria-label={fileName(path)} class={{ labelled }}>
  {#if labelled}
    <Button size="small" icon={SquareArrowOutUpRight} onclick={open}>Open</Button>
    <Button size="small" icon={FolderOpen} onclick={show}>Show in folder</Button>
  {:else}
    <IconButton size="small" icon={SquareArrowOutUpRight} label="Open" onclick={open} />
    <IconButton size="small" icon={FolderOpen} label="Show in folder" onclick={show} />
  {/if}
</span>

<style>
  span { display: inline-flex; flex: none; }
  .labelled { gap: var(--space-2); }
</style>
