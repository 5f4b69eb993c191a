<!-- A core.View: plain text, a diff or a terminal's output. It is never read as Markdown. -->
<script lang="ts">
  import type { core } from '$go/models';

  let { view, label }: { view: core.View; label?: string } = $props();
</script>

<div>
  {#if label}<p>{label}</p>{/if}
  <div class={['view', 'selectable', view.kind]}>
    {#if view.kind === 'diff'}
      {#each view.text.split('\n') as line, index (index)}
        <div class={{ added: line.startsWith('+'), removed: line.startsWith('-') }}>{line || ' '}</div>
      {/each}
    {:else}{view.text}{/if}
  </div>
</div>

<style>
  p { margin-bottom: 2px; color: var(--text-faint); font-size: var(--text-xs); }
  .view { max-height: 280px; padding: var(--space-2) var(--space-3); overflow-y: auto; border-radius: var(--radius-small); background: var(--bg-sunken); color: var(--text); font-size: var(--text-sm); white-space: pre-wrap; overflow-wrap: anywhere; }
  .diff, .terminal { font-family: var(--font-mono); font-size: var(--text-xs); }
  .added { background: var(--ok-soft); color: var(--ok); }
  .removed { background: var(--danger-soft); color: var(--danger); }
</style>
