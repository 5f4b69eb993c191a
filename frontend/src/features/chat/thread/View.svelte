<!-- A core.View: plain text, a diff or a terminal's output. It is never read as Markdown. -->
<script lang="ts">
  import type { core } from '$go/models';
  import type { Attachment } from 'svelte/attachments';
  import { diffLines } from './diff';

  interface Props {
    view: core.View;
    label?: string;
    /** Takes its full height, instead of scrolling. */
    whole?: boolean;
    /** Keeps the end in view as the text grows. */
    follow?: boolean;
  }
  let { view, label, whole = false, follow = false }: Props = $props();

  const keepEnd: Attachment<HTMLElement> = (node) => {
    if (follow && view.text) node.scrollTop = node.scrollHeight;
  };
</script>

<div>
  {#if label}<p>{label}</p>{/if}
  <div class={['view', 'selectable', view.kind, { whole }]} {@attach keepEnd}>
    {#if view.kind === 'diff'}
      {#each diffLines(view.text) as { kind, text }, index (index)}<div class={kind}>{text || ' '}</div>{/each}
    {:else}{view.text}{/if}
  </div>
</div>

<style>
  p { margin-bottom: 2px; color: var(--text-faint); font-size: var(--text-xs); }
  .view { max-height: 280px; padding: var(--space-2) var(--space-3); overflow-y: auto; border-radius: var(--radius-small); background: var(--bg-sunken); color: var(--text); font-size: var(--text-sm); white-space: pre-wrap; overflow-wrap: anywhere; }
  .whole { max-height: none; }
  .diff, .terminal { font-family: var(--font-mono); font-size: var(--text-xs); }
  .added { background: var(--ok-soft); color: var(--ok); }
  .removed { background: var(--danger-soft); color: var(--danger); }
  .place { color: var(--text-faint); font-family: var(--font); }
</style>
