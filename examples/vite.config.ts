import { fileURLToPath } from 'node:url';
import { defaultClientConditions, defineConfig } from 'vite';

const pages = ['.', 'canvas', 'phaser', 'babylon', 'ability', 'rollback'];

export default defineConfig({
  base: './',
  // Only this repository needs the condition: it reads the packages from their sources, with no build.
  resolve: { conditions: ['surefoot-source', ...defaultClientConditions] },
  build: {
    target: 'es2022',
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages.map((page) => fileURLToPath(new URL(`${page}/index.html`, import.meta.url))) },
  },
});
