<!-- The conversation. -->
<script lang="ts"></script>
