import { defineConfig } from 'vitest/config';

export default defineConfig({
  // One file at a time, since each builds the packages.
  test: { include: ['tests/install/**/*.test.ts'], fileParallelism: false, testTimeout: 900_000, hookTimeout: 300_000 },
});
