<!-- What one run did to files, and the button that takes it back. -->
<script lang="ts">
  import type { undo } from '$go/models';
  import { plural } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { Badge, Button, FileActions, type Tone } from '$lib/ui';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { shortPath, toggleRun } from './changes';

  const FIRST = 5;
  const tones: Record<string, Tone> = { added: 'ok', removed: 'danger' };

  let { run, locked = false }: { run: undo.Run; locked?: boolean } = $props();
  let busy = $state(false);
  let all = $state(false);
  const shown = $derived(all ? run.changes : run.changes.slice(0, FIRST));
  const exists = (change: undo.Change): boolean => (run.undone ? change.kind === 'removed' || change.kind === 'changed' : change.kind !== 'removed');

  async function toggle(): Promise<void> {
    busy = true;
    await toggleRun(run);
    busy = false;
  }
</script>

<section aria-label="Changes" class={{ undone: run.undone }}>
  <header>
    <FileDiff size={15} />
    <h3>{run.count > 0 ? plural(run.count, 'change') : 'Changes'}</h3>
    {#if run.undone}<Badge>Undone</Badge>{/if}
    <span></span>
    {#if run.expired}
      <p class="muted">Too old to undo</p>
    {:else if run.count > 0}
      <Button size="small" icon={run.undone ? Redo : Undo} {busy} disabled={locked} onclick={toggle}>{run.undone ? 'Redo' : 'Undo'}</Button>
    {/if}
  </header>
  {#if run.caveat}<p class="caveat">{run.caveat}</p>{/if}
  <ul>
    {#each shown as change (change.path)}
      <li>
        <button class="truncate" title={change.path} disabled={run.expired} onclick={() => nav.showChange({ run: run.id, path: change.path })}>
          {change.from ? `${shortPath(run, change.from)} → ` : ''}{shortPath(run, change.path)}
        </button>
        <Badge tone={tones[change.kind]}>{change.kind}</Badge>
        <span></span>
        {#if exists(change)}<FileActions path={change.path} />{/if}
      </li>
    {/each}
    {#if shown.length < run.changes.length}
      <li><button class="muted" onclick={() => (all = true)}>Show {run.changes.length - FIRST} more</button></li>
    {:else if run.count > run.changes.length}
      <li class="muted">Undo also covers {plural(run.count - run.changes.length, 'change')} that are not listed.</li>
    {/if}
  </ul>
</section>

<style>
  section { border: 1px solid var(--border); border-radius: var(--radius); background: var(--bg-raised); font-size: var(--text-sm); }
  header, li { display: flex; align-items: center; gap: var(--space-2); padding: 0 var(--space-2) 0 var(--space-3); }
  header { min-height: 42px; }
  header > :global(svg) { color: var(--text-muted); }
  h3 { font-size: inherit; }
  span { flex: 1; }
  ul { max-height: 320px; margin: 0; padding: var(--space-1) 0; overflow-y: auto; border-top: 1px solid var(--border); list-style: none; }
  ul:not(:has(li)) { display: none; }
  li { min-height: 30px; }
  button:enabled:hover { color: var(--accent-text); text-decoration: underline; }
  .undone .truncate { color: var(--text-muted); text-decoration: line-through; }
  .caveat { padding: 0 var(--space-3) var(--space-2); color: var(--warning); }
</style>
