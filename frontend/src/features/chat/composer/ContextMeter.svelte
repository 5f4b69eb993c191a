<!-- How much of the model's window the conversation fills. -->
<script lang="ts">
  import { chat } from '../state/chat.svelte';

  const usage = $derived(chat.session?.entries.findLast(({ message }) => message.usage?.window && message.usage.prompt)?.message.usage);
  const used = $derived(usage ? usage.prompt + usage.output : 0);
  const percent = $derived(usage ? Math.min(100, Math.ceil((100 * used) / usage.window)) : 0);
</script>

{#if usage}
  <span
    role="meter"
    aria-label="Context used"
    aria-valuenow={percent}
    class={{ full: percent >= 80 }}
    title="The model holds {used.toLocaleString('en')} of {usage.window.toLocaleString('en')} tokens. When it is nearly full, Hearth summarises older messages."
  >
    <svg viewBox="0 0 16 16" width="15" height="15" aria-hidden="true">
      <circle cx="8" cy="8" r="6.5" />
      <circle class="used" cx="8" cy="8" r="6.5" pathLength="100" stroke-dasharray="{percent} 100" />
    </svg>
    {percent}%
  </span>
{/if}

<style>
  span { display: flex; align-items: center; gap: 5px; padding: 0 var(--space-1); color: var(--text-faint); font-size: var(--text-xs); }
  .full { color: var(--warning); }
  svg { transform: rotate(-90deg); }
  circle { fill: none; stroke: var(--border-strong); stroke-width: 2.2; }
  .used { stroke: currentColor; }
</style>
