<script lang="ts">
  import icon from '../../../../assets/icons/hearth.svg';

  let { size = 48 }: { size?: number } = $props();
</script>

<img src={icon} width={size} height={size} alt="" draggable="false" />
