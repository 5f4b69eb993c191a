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
    /** Says when there is more than fits, since a scroll bar may be hidden, and offers the full height. */
    unfolds?: boolean;
  }
  let { view, label, whole = false, follow = false, unfolds = false }: Props = $props();
  let unfolded = $state(false);
  let overflows = $state(false);

  const keepEnd: Attachment<HTMLElement> = (node) => {
    if (follow && view.text) node.scrollTop = node.scrollHeight;
  };

  const watchOverflow: Attachment<HTMLElement> = (node) => {
    if (!unfolds) return;
    const observer = new ResizeObserver(() => (overflows = node.scrollHeight > node.clientHeight + 1));
    observer.observe(node);
    return () => observer.disconnect();
  };
</script>

<div>
  {#if label}<p>{label}</p>{/if}
  <div class={['view', 'selectable', view.kind, { whole: whole || unfolded }]} {@attach keepEnd} {@attach watchOverflow}>
    {#if view.kind === 'diff'}
      {#each diffLines(view.text) as { kind, text }, index (index)}<div class={kind}>{text || ' '}</div>{/each}
    {:else}{view.text}{/if}
  </div>
  {#if overflows}<button onclick={() => (unfolded = true)}>There is more. Show all of it</button>{/if}
</div>

<style>
  p { margin-bottom: 2px; color: var(--text-faint); font-size: var(--text-xs); }
  .view { max-height: 280px; padding: var(--space-2) var(--space-3); overflow-y: auto; border-radius: var(--radius-small); background: var(--bg-sunken); color: var(--text); font-size: var(--text-sm); white-space: pre-wrap; overflow-wrap: anywhere; }
  button { margin-top: var(--space-1); color: var(--accent-text); font-size: var(--text-sm); }
  button:hover { text-decoration: underline; }
  .whole { max-height: none; }
  .diff, .terminal { font-family: var(--font-mono); font-size: var(--text-xs); }
  .added { background: var(--ok-soft); color: var(--ok); }
  .removed { background: var(--danger-soft); color: var(--danger); }
  .place { color: var(--text-faint); font-family: var(--font); }
</style>
