<script lang="ts">
  import { setSetting } from '$lib/settings';
  import { Button, Page } from '$lib/ui';
</script>

<Page title="Welcome to Hearth">
  <Button onclick={() => setSetting('setup.done', true)}>Skip for now</Button>
</Page>
