<!-- Settings → Health: what `hearth doctor` checks. -->
<script lang="ts">
  import { Check } from '$go/service/Health';
  import { live } from '$lib/backend';
  import { plural } from '$lib/format';
  import { nav } from '$lib/navigation.svelte';
  import { remedyFor } from '$lib/remedies';
  import { Badge, Button, Page, ProblemNote, Row, Section, Spinner, type Tone } from '$lib/ui';
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';

  const looks: Record<string, { word: string; tone: Tone }> = {
    ok: { word: 'Working', tone: 'ok' },
    warning: { word: 'Limited', tone: 'warning' },
    failed: { word: 'Not working', tone: 'danger' },
  };
  const openDocuments = { label: 'Open Documents', run: () => nav.go('documents') };
  let checking = $state(false);
  const checks = live([], async () => {
    checking = true;
    return Check().finally(() => (checking = false));
  });
  const failed = $derived(checks.value?.filter(({ state }) => state !== 'ok').length);
  const summary = $derived(failed === undefined ? undefined : failed === 0 ? 'Every part of Hearth is working.' : `${plural(failed, 'part')} could use your attention.`);
</script>

<Page title="Health" description={summary}>
  {#snippet actions()}<Button icon={RefreshCw} busy={checking} onclick={checks.reload}>Check again</Button>{/snippet}
  {#if checks.problem}<ProblemNote problem={checks.problem} onretry={checks.reload} />{/if}
  {#if checks.value}
    <Section>
      {#each checks.value as check, index (index)}
        {const look = $derived(looks[check.state])}
        {const next = $derived(check.code === 'no_search_model' ? openDocuments : remedyFor({ code: check.code ?? '' }))}
        <Row title={check.name} description={check.detail} remedy={check.remedy}>
          {#snippet badge()}<Badge tone={look?.tone}>{look?.word}</Badge>{/snippet}
          {#if next}<Button size="small" onclick={next.run}>{next.label}</Button>{/if}
        </Row>
      {/each}
    </Section>
  {:else if !checks.problem}
    <p class="muted" role="status"><Spinner />Checking each part…</p>
  {/if}
</Page>

<style>
  p { display: flex; align-items: center; gap: var(--space-2); }
</style>
