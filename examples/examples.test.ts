import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');

test.each([
  ['canvas/main.ts', 50],
  ['ability/glide.ts', 40],
  ['babylon/main.ts', 20],
  ['phaser/main.ts', 20],
])('%s is under %i lines', (path, limit) => {
  expect(read(path).trimEnd().split('\n').length).toBeLessThan(limit);
});

test.each(['canvas', 'phaser', 'babylon', 'ability', 'rollback'])('%s imports only published entries', (folder) => {
  const files = readdirSync(new URL(folder, import.meta.url)).filter((name) => name.endsWith('.ts'));
  const imports = files.flatMap((name) => [...read(`${folder}/${name}`).matchAll(/(?:from |import\()'(.+?)'/g)]);
  expect(imports.length).toBeGreaterThan(0);
  for (const [, path] of imports) {
    expect(path).toMatch(/^(@surefoot\/\w+(\/\w+)?|phaser|@babylonjs\/.+|\.\.?\/[\w-]+\.(js|glb\?url))$/);
  }
});
