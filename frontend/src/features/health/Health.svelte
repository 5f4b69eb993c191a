<script lang="ts">
  import { Page } from '$lib/ui';
</script>

<Page title="Health" />
