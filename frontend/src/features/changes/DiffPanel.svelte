<!-- What a run did to one file. -->
<script lang="ts">
  import { Diff } from '$go/service/Changes';
  import { asProblem } from '$lib/backend';
  import type { FileChange } from '$lib/navigation.svelte';
  import { ProblemNote } from '$lib/ui';
  import PanelHeader from '../../shell/PanelHeader.svelte';
  import View from '../chat/thread/View.svelte';

  let { change }: { change: FileChange } = $props();
</script>

<PanelHeader path={change.path} />
<div>
  {#await Diff(change.run, change.path) then view}
    <View {view} whole />
  {:catch error}
    <ProblemNote problem={asProblem(error)} />
  {/await}
</div>

<style>
  div { flex: 1; min-height: 0; padding: 0 var(--space-4) var(--space-4); overflow-y: auto; }
</style>
