import { defineConfig } from 'vitest/config';
import { fromSource } from './vitest.config.js';

export default defineConfig({
  ...fromSource,
  test: {
    include: ['tests/browser/**/*.test.ts'],
    globalSetup: ['tests/browser/harness/build.ts'],
    // Software WebGL takes every core it can get.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
