import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A `ts` fence with those that `continue` it. Each line of `code` is at its own line number in the page. */
export interface Snippet {
  readonly page: string;
  readonly line: number;
  code: string[];
  runs: boolean;
}

export const pages: string[] = [
  'README.md',
  ...readdirSync(join(root, 'packages')).map((name) => `packages/${name}/README.md`),
  ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`),
].filter((page) => page.endsWith('.md') && existsSync(join(root, page)));

export const textOf = (page: string): string => readFileSync(join(root, page), 'utf8');

/** Finds a page's snippets. After `ts`, a fence may say `continue` (same scope as the last) or `no-run` (types only). */
export function snippetsIn(page: string, text: string): Snippet[] {
  const snippets: Snippet[] = [];
  for (const { 2: info, 3: body, index } of text.matchAll(/^( *)```(.*)\r?\n([^]*?)^\1```/gm)) {
    const [language, ...words] = info.trim().split(/ +/);
    if (language !== 'ts' && language !== 'typescript') continue;
    const line = text.slice(0, index).split('\n').length;
    const odd = words.find((word) => word !== 'no-run' && (word !== 'continue' || snippets.length === 0));
    if (odd) throw new Error(`${page}:${line}: "${odd}" is neither no-run, nor continue after another snippet.`);
    if (!words.includes('continue')) snippets.push({ page, line, code: [], runs: true });
    const snippet = snippets.at(-1);
    snippet.code.push(...Array(line - snippet.code.length).fill(''), ...body.trimEnd().split(/\r?\n/));
    snippet.runs &&= !words.includes('no-run');
  }
  return snippets;
}

/** The module for a snippet, with the workspace's names for the packages. A line `expression; // => value` becomes an assertion. */
export function moduleOf({ code }: Snippet): string {
  const lines = code.map((line) =>
    line
      .replace(/(from |import |import\()'surefoot\//g, "$1'@surefoot/")
      .replace(/^(\s*)(.+); +\/\/ => (.+)$/, '$1void assertEqual<unknown>($2, $3);'),
  );
  return `${lines.join('\n')}\nimport { deepStrictEqual as assertEqual } from 'node:assert';\n`;
}
