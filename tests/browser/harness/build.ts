import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** Builds the demo once for all the browser tests. `SUREFOOT_DEMO_DIST` names a finished build to use instead. */
export default async function buildDemo(project) {
  const ready = process.env.SUREFOOT_DEMO_DIST;
  if (ready) return project.provide('demoFolder', ready);
  const outDir = mkdtempSync(join(tmpdir(), 'surefoot-demo-'));
  const root = fileURLToPath(new URL('../../../packages/demo', import.meta.url));
  // Vitest sets this to "test", which would give a development build.
  const mode = process.env.NODE_ENV;
  process.env.NODE_ENV = 'production';
  await build({ root, logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  process.env.NODE_ENV = mode;
  project.provide('demoFolder', outDir);
  return () => rmSync(outDir, { recursive: true });
}
