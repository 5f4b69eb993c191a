<!-- Settings → Capabilities. -->
<script lang="ts">
  import { plural } from '$lib/format';
  import { Badge, Page, ProblemNote, Row, Section, Switch } from '$lib/ui';
  import { categories, obstacle, switchCategory } from './categories';
</script>

<Page title="Capabilities" description="What Hearth may do in any conversation. The button beside the paper clip switches them for one conversation.">
  {#if categories.problem}<ProblemNote problem={categories.problem} onretry={categories.reload} />{/if}
  {#if categories.value}
    <Section>
      {#each categories.value as category (category.name)}
        <Row title={category.name} description={obstacle(category) || category.purpose}>
          {#snippet badge()}
            {#if obstacle(category)}<Badge tone="warning">Unavailable</Badge>{/if}
          {/snippet}
          {#if category.fixed}
            <span class="muted small">Always on</span>
          {:else}
            <Switch label={category.name} checked={category.on} onchange={(on) => switchCategory(category.name, on)} />
          {/if}
          {#snippet below()}
            <details>
              <summary>{plural(category.tools.length, 'tool')}</summary>
              <dl>
                {#each category.tools as tool (tool.name)}
                  <dt><code>{tool.name}</code></dt>
                  <dd>{tool.description} {#if category.on && tool.unavailable}<strong>{tool.unavailable}</strong>{/if}</dd>
                {/each}
              </dl>
            </details>
          {/snippet}
        </Row>
      {/each}
    </Section>
  {/if}
</Page>

<style>
  details { color: var(--text-muted); font-size: var(--text-sm); }
  summary { width: fit-content; cursor: pointer; }
  dl { display: grid; grid-template-columns: max-content 1fr; gap: var(--space-1) var(--space-4); margin: var(--space-2) 0 0; }
  dt { color: var(--text); }
  dd { margin: 0; }
</style>
