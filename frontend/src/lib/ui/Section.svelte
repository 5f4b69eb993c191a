<!-- A titled card of Rows. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, description, actions, children }: { title?: string; description?: string; actions?: Snippet; children: Snippet } = $props();
</script>

<section aria-label={title}>
  {#if title || actions}
    <header>
      <div>
        {#if title}<h2>{title}</h2>{/if}
        {#if description}<p class="muted small">{description}</p>{/if}
      </div>
      {@render actions?.()}
    </header>
  {/if}
  <div class="card">{@render children()}</div>
</section>

<style>
  header { display: flex; align-items: flex-end; gap: var(--space-2); margin-bottom: var(--space-2); }
  header div { flex: 1; }
  h2 { font-size: var(--text-md); }
  .card { border: 1px solid var(--border); border-radius: var(--radius-large); background: var(--bg-raised); }
  .card > :global(* + *) { border-top: 1px solid var(--border); }
</style>
