<!-- Untrusted Markdown, drawn safely. As the text grows, only its last block is drawn again. -->
<script lang="ts">
  import { Copy } from '$go/desktop/Shell';
  import type { Token } from 'marked';
  import type { Attachment } from 'svelte/attachments';
  import { on } from 'svelte/events';
  import { attempt } from '../backend';
  import { nav } from '../navigation.svelte';
  import { blockSplitter } from './blocks';
  import { decorate } from './decorate';
  import './markdown.css';
  import { renderBlock, type FindSource } from './render';

  let { text, findSource = () => undefined }: { text: string; findSource?: FindSource } = $props();
  const split = blockSplitter();
  const blocks = $derived(split(text));

  const draw = (block: Token): Attachment<HTMLElement> => (node) => {
    node.replaceChildren(renderBlock(block, findSource));
    decorate(node);
  };

  async function press({ target }: MouseEvent): Promise<void> {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.dataset.source) return nav.showSource(findSource(Number(target.dataset.source)));
    if (await attempt(() => Copy(target.closest('.code')?.querySelector('code')?.textContent ?? ''))) {
      target.textContent = 'Copied';
      setTimeout(() => (target.textContent = 'Copy'), 1500);
    }
  }
</script>

<div class="markdown selectable" {@attach (node) => on(node, 'click', press)}>
  {#each blocks as block (block)}<div dir="auto" {@attach draw(block)}></div>{/each}
</div>
