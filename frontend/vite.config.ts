import { svelte } from '@sveltejs/vite-plugin-svelte';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** KaTeX lists each font in three formats, and every web view reads the first. */
const woff2Only: Plugin = {
  name: 'woff2-only',
  enforce: 'pre',
  transform: (code, id) => (/katex.*\.css$/.test(id) ? code.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, '') : null),
};

export default defineConfig({
  plugins: [woff2Only, svelte()],
  resolve: {
    alias: { $lib: here('src/lib'), $go: here('wailsjs/go'), $runtime: here('wailsjs/runtime/runtime') },
    conditions: ['module', 'browser', 'development|production'],
  },
  build: { target: ['safari16.4', 'edge110'], assetsInlineLimit: 0, reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
  test: { environment: 'jsdom', include: ['src/**/*.test.ts'] },
});
