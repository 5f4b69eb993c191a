<!-- In the sidebar footer: the progress of a download. -->
<script lang="ts"></script>
