<!-- In the sidebar footer: the progress of indexing. -->
<script lang="ts"></script>
