import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the build run from any folder of a static host.
  base: './',
  // The workspace's packages are read from their sources, so an edit to any of them reloads the page.
  resolve: { conditions: ['surefoot-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  // Nothing is inlined as a data: address, which a strict Content-Security-Policy would block.
  build: { assetsInlineLimit: 0, target: 'es2022', chunkSizeWarningLimit: 1600 },
});
