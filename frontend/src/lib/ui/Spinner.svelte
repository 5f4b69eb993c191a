<script lang="ts">
  let { size = 14 }: { size?: number } = $props();
</script>

<span style:width="{size}px" style:height="{size}px" aria-hidden="true"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    border: 1.5px solid currentColor;
    border-right-color: transparent;
    border-radius: 50%;
    /* Few steps: the page may be drawn by the processor that the model needs. */
    animation: turn 1s steps(12) infinite;
  }
  @keyframes turn { to { transform: rotate(1turn); } }
</style>
