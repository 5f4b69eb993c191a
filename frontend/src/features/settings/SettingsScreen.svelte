<script lang="ts">
  import { nav } from '$lib/navigation.svelte';
  import { sections } from './sections';

  const current = $derived(sections.find((section) => section.id === nav.section));
</script>

<nav aria-label="Settings sections">
  <div class="tabs">
    {#each sections as section (section.id)}
      <button aria-current={section === current ? 'page' : undefined} onclick={() => nav.openSettings(section.id)}>
        <section.icon size={15} />{section.label}
      </button>
    {/each}
  </div>
</nav>
{#if current}<current.page />{/if}

<style>
  nav { padding: 0 calc(var(--space-5) + 10px) 0 var(--space-5); border-bottom: 1px solid var(--border); container-type: inline-size; }
  .tabs { display: flex; gap: var(--space-5); max-width: var(--column); margin: 0 auto -1px; }
  button { display: flex; align-items: center; gap: 6px; height: 40px; border-bottom: 2px solid transparent; color: var(--text-muted); font-weight: 500; }
  button:hover, button[aria-current] { color: var(--text); }
  button[aria-current] { border-color: var(--accent); }
  @container (max-width: 720px) {
    .tabs { justify-content: space-between; gap: var(--space-2); font-size: var(--text-sm); }
    button :global(svg) { display: none; }
  }
</style>
