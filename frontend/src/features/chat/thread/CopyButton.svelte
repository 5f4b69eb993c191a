<script lang="ts">
  import { Copy } from '$go/desktop/Shell';
  import { attempt } from '$lib/backend';
  import { IconButton } from '$lib/ui';
  import Check from '@lucide/svelte/icons/check';
  import CopyIcon from '@lucide/svelte/icons/copy';

  let { label, text }: { label: string; text: string } = $props();
  let copied = $state(false);

  async function copy(): Promise<void> {
    copied = await attempt(() => Copy(text));
    setTimeout(() => (copied = false), 1500);
  }
</script>

<IconButton icon={copied ? Check : CopyIcon} label={copied ? 'Copied' : label} size="small" onclick={copy} />
