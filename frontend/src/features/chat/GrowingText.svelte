<!-- A text area as tall as its text, which takes the focus. Enter submits, and Shift+Enter starts a line. -->
<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';

  interface Props extends HTMLTextareaAttributes {
    label: string;
    value: string;
    element?: HTMLTextAreaElement;
    onenter: () => unknown;
  }
  let { label, value = $bindable(), element = $bindable(), onenter, onkeydown, ...rest }: Props = $props();

  // WebKit ends a composition before it reports the Enter that confirmed it, which only this code gives away.
  const COMPOSING = 229;

  const keydown: Props['onkeydown'] = (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) return;
    onkeydown?.(event);
    if (event.defaultPrevented || event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    onenter();
  };
</script>

<!-- The hidden copy of the text gives the height. -->
<div data-text={value.slice(0, 4000)}>
  <textarea rows="1" dir="auto" aria-label={label} {...rest} bind:value bind:this={element} onkeydown={keydown} {@attach (node) => node.focus()}></textarea>
</div>

<style>
  div { position: relative; max-height: 36vh; overflow: hidden; font-size: var(--text-read); line-height: 23px; }
  div::after { content: attr(data-text) ' '; display: block; visibility: hidden; }
  div::after, textarea { padding: 13px var(--space-4) var(--space-2); white-space: pre-wrap; overflow-wrap: anywhere; }
  textarea { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; border: 0; outline: none; background: none; resize: none; }
  textarea:placeholder-shown { overflow: hidden; }
</style>
