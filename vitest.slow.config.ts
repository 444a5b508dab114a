import { defineConfig } from 'vitest/config';
import { fromSource, slow } from './vitest.config.js';

export default defineConfig({
  ...fromSource,
  test: { include: slow, testTimeout: 300_000, isolate: false, maxWorkers: '100%' },
});
