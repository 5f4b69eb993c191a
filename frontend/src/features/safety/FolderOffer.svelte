<!-- The first run's offer of the user's usual folders. Each starts off. -->
<script lang="ts">
  import { fileName } from '$lib/format';
  import { Row, Section, Switch } from '$lib/ui';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { places, setFreeToRead } from './places';
</script>

{#if places.value?.usual.length}
  <Section>
    <Row icon={FolderOpen} title="Let Hearth read these without asking?" description="It always asks before it changes anything.">
      {#snippet below()}
        <div>
          {#each places.value?.usual ?? [] as folder (folder)}
            <span title={folder}>
              <Switch label="Read {fileName(folder)}" checked={places.value?.folders.includes(folder) ?? false} onchange={(free) => setFreeToRead(folder, free)} />
              {fileName(folder)}
            </span>
          {/each}
        </div>
      {/snippet}
    </Row>
  </Section>
{/if}

<style>
  div { display: flex; flex-wrap: wrap; gap: var(--space-2) var(--space-5); padding-left: 30px; }
  span { display: flex; align-items: center; gap: var(--space-2); }
</style>
