import { defineConfig } from 'vitest/config';

/** Resolves the workspace's packages to their sources, so that tests need no build. */
export const fromSource = { ssr: { resolve: { conditions: ['surefoot-source', 'node', 'import', 'default'] } } };

/** Random runs and searches, which take minutes together. `npm run test:slow` runs them. */
export const slow = [
  'tests/invariants/*.test.ts',
  'tests/rooms/cut.test.ts',
  'packages/levels/src/{solver,navigation}/**/*.test.ts',
  'packages/levels/src/cli/check/world.test.ts',
  'packages/levels/src/import/fuzz.test.ts',
];

export default defineConfig({
  ...fromSource,
  test: {
    include: ['{packages,tests,examples,bench}/**/*.test.ts'],
    exclude: ['**/node_modules/**', '**/dist/**', 'tests/{browser,install,engines,release}/**', ...slow],
    testTimeout: 120_000,
    // Loading the packages anew for each file would take longer than most files' tests.
    isolate: false,
    maxWorkers: '100%',
  },
});
