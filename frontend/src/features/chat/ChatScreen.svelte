<script lang="ts">
  import { Logo, Menu } from '$lib/ui';
  import TopBar from '../../shell/TopBar.svelte';
  import { actionsFor } from '../conversations/conversations.svelte';
  import Composer from './composer/Composer.svelte';
  import NextStep from './NextStep.svelte';
  import Privacy from './Privacy.svelte';
  import { chat } from './state/chat.svelte';
  import Thread from './thread/Thread.svelte';
</script>

<TopBar>
  <span class="title truncate" dir="auto">{chat.conversation?.title}</span>
  <Privacy />
  {#if chat.conversation}<Menu label="Conversation options" items={actionsFor(chat.conversation)} />{/if}
</TopBar>

{#each chat.session ? [chat.session] : [] as session (session)}
  <Thread {session} />
{:else}
  <div class="greeting"><Logo size={44} /><h1>How can I help?</h1></div>
{/each}
<Composer />
{#if !chat.session}<NextStep />{/if}

<style>
  .title { flex: 1; padding-left: var(--space-2); font-weight: 500; }
  .greeting { display: flex; flex: 1; flex-direction: column; align-items: center; justify-content: flex-end; gap: var(--space-3); padding-bottom: var(--space-5); }
  h1 { font-size: var(--text-2xl); letter-spacing: -0.02em; }
</style>
