import { defineConfig } from 'vitest/config';

/** Resolves the workspace's packages to their sources, so that tests need no build. */
export const fromSource = { ssr: { resolve: { conditions: ['surefoot-source', 'node', 'import', 'default'] } } };

export default defineConfig({
  ...fromSource,
  test: {
    include: ['{packages,tests,examples,bench}/**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/dist/**', 'tests/{browser,install,engines,release}/**'],
    testTimeout: 120_000,
    // Loading the packages anew for each file would take longer than most files' tests.
    isolate: false,
    maxWorkers: '100%',
  },
});
