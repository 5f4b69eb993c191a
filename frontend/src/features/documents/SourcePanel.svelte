<!-- A cited passage, marked in the text of its page. -->
<script lang="ts">
  import type { core, documents } from '$go/models';
  import { Passage } from '$go/service/Documents';
  import { asProblem } from '$lib/backend';
  import { FileActions, ProblemNote } from '$lib/ui';
  import PanelHeader from '../../shell/PanelHeader.svelte';
  import { reflow } from './reflow';

  let { source }: { source: core.Source } = $props();

  const notices: Record<string, core.Problem> = {
    missing: { code: 'not_found', message: 'This file has been moved or deleted.', remedy: 'The marked passage is what it said when Hearth read it.' },
    changed: { code: 'invalid', message: 'This file has changed.', remedy: 'The marked passage is what it said when Hearth read it.' },
    unlisted: { code: 'not_found', message: 'This file is no longer among your documents.', remedy: 'Open it to see the rest of the page.' },
  };

  async function load(cited: core.Source): Promise<[documents.Passage, core.Problem | undefined]> {
    try {
      const passage = await Passage(cited);
      if (cited.paged) [passage.before = '', passage.text = '', passage.after = ''] = reflow([passage.before, passage.text, passage.after]);
      return [passage, notices[passage.file]];
    } catch (error) {
      return [{ before: '', text: cited.text, after: '', page: cited.page, pages: 0, file: '' }, asProblem(error)];
    }
  }

  // scrollIntoView would also move the window's own containers.
  function reveal(mark: HTMLElement): void {
    const page = mark.closest('.page');
    page?.scrollTo({ top: mark.offsetTop - Math.max(24, (page.clientHeight - mark.offsetHeight) / 3) });
  }
</script>

<PanelHeader path={source.path} />
{#await load(source) then [passage, notice]}
  <div class="bar">
    {#if source.paged}<p class="muted small">Page {passage.page}{passage.pages > 0 ? ` of ${passage.pages}` : ''}</p>{/if}
    {#if passage.file !== 'missing'}<FileActions path={source.path} labelled />{/if}
  </div>
  {#if notice}<div class="notice"><ProblemNote problem={notice} tone="warning" /></div>{/if}
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
  <div class="page selectable" role="region" aria-label="Text of the page" tabindex="0" dir="auto">{passage.before}<mark {@attach reveal}>{passage.text}</mark>{passage.after}</div>
{/await}

<style>
  .bar { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: var(--space-2); padding: 0 var(--space-4) var(--space-3) var(--space-5); }
  .bar:not(:has(:global(*))) { display: none; }
  .notice { padding: 0 var(--space-4) var(--space-3); }
  .page { position: relative; flex: 1; min-height: 0; padding: var(--space-4) var(--space-5) var(--space-6); overflow-y: auto; border-top: 1px solid var(--border); outline-offset: -2px; color: var(--text-muted); line-height: 1.65; white-space: pre-wrap; overflow-wrap: anywhere; tab-size: 4; }
  mark { padding: 3px 0; background: color-mix(in srgb, var(--accent) 22%, transparent); color: var(--text); }
</style>
