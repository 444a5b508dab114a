import { defineConfig } from 'vitest/config';
import { fromSource } from './vitest.config.js';

export default defineConfig({
  ...fromSource,
  test: { include: ['tests/release/**/*.test.ts'], testTimeout: 300_000, isolate: false },
});
