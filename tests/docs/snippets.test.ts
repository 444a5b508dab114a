import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { moduleOf, pages, root, type Snippet, snippetsIn, textOf } from './snippets.js';

const fence = (info: string, code: string): string => `\`\`\`${info}\n${code}\n\`\`\`\n`;
const [mistyped, mistaken] = snippetsIn(
  'faulty',
  fence('ts', "const n: number = 'one';") + fence('ts', 'const n = 1;') + fence('ts continue', 'n + 1; // => 3'),
);
const documented = pages.flatMap((page) => snippetsIn(page, textOf(page)));
const all = [...documented, mistyped, mistaken];

let folder: string;
let complaints: string[];
const fileOf = (snippet: Snippet): string => `snippet-${all.indexOf(snippet)}.ts`;
const typeErrors = (snippet: Snippet): string[] =>
  complaints.filter((line) => line.includes(fileOf(snippet))).map((line) => line.replace(/^.*?\.ts/, snippet.page));
const run = (snippet: Snippet): Promise<unknown> => import(join(folder, fileOf(snippet)));

beforeAll(() => {
  // Inside the workspace, so that the packages resolve.
  folder = mkdtempSync(join(root, 'tests/docs/.snippets-'));
  for (const snippet of all) writeFileSync(join(folder, fileOf(snippet)), moduleOf(snippet));
  const config = { extends: join(root, 'tsconfig.json'), include: [], exclude: [], files: all.map(fileOf) };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc, '-p', folder, '--pretty', 'false'], { encoding: 'utf8' });
  complaints = stdout.split('\n');
  vi.spyOn(console, 'log').mockImplementation(() => {});
}, 120_000);
afterAll(() => rmSync(folder, { recursive: true }));

test.each(documented.map((snippet) => [snippet.page, snippet.line, snippet]))('%s:%i', async (_, __, snippet) => {
  expect(typeErrors(snippet)).toEqual([]);
  if (snippet.runs) await run(snippet);
});

test('a type error and a wrong result are both caught', async () => {
  expect(typeErrors(mistyped)).toEqual([expect.stringMatching(/^faulty\(2,7\): error TS2322/)]);
  await expect(run(mistaken)).rejects.toThrow('2 !== 3');
});
