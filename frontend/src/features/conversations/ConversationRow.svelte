<script lang="ts">
  import type { chat } from '$go/models';
  import { nav } from '$lib/navigation.svelte';
  import { Menu, Spinner } from '$lib/ui';
  import Hand from '@lucide/svelte/icons/hand';
  import { actionsFor } from './conversations.svelte';

  let { conversation }: { conversation: chat.Conversation } = $props();
  const current = $derived(nav.screen === 'chat' && nav.conversation === conversation.id);
  const mark = $derived(conversation.waiting ? 'Waiting for your answer' : conversation.running ? 'Working' : '');
  let open = $state(false);
</script>

<li class={{ current, open }} oncontextmenu={() => (open = true)}>
  <button class="title" aria-current={current ? 'page' : undefined} title={conversation.title} onclick={() => nav.openConversation(conversation.id)}>
    <span class="truncate" dir="auto">{conversation.title}</span>
    {#if mark}
      <span class="mark" role="img" aria-label={mark} title={mark}>{#if conversation.waiting}<Hand size={14} />{:else}<Spinner size={12} />{/if}</span>
    {/if}
  </button>
  <span class="menu"><Menu label="Options for {conversation.title}" size="small" items={actionsFor(conversation)} bind:open /></span>
</li>

<style>
  li { display: flex; align-items: center; margin-bottom: 1px; border-radius: var(--radius); }
  li:hover, .open { background: var(--bg-hover); }
  li.current { background: var(--bg-active); }
  .title { display: flex; flex: 1; align-items: center; justify-content: space-between; gap: var(--space-2); min-width: 0; height: 32px; padding: 0 10px; border-radius: var(--radius); outline-offset: -2px; }
  .mark { display: flex; color: var(--accent-text); }
  .menu { display: flex; width: 0; overflow: hidden; }
  li:hover .menu, .menu:focus-within, .open .menu { width: 30px; overflow: visible; }
</style>
