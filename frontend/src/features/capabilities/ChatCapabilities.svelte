<script lang="ts">
  let { conversation, toolsOff = $bindable() }: { conversation: string; toolsOff: string[] } = $props();
</script>

<span hidden>{conversation}{toolsOff}</span>
