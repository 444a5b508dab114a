import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';

export const release = 'dac66a6';
export const root = fileURLToPath(new URL('../..', import.meta.url));

const pathOf = (name: string): string => join(root, 'tests/release/fixtures', release, `${name}.json.br`);

/** One part of what `record.ts` took from the release. */
export const readArchive = (name: string): any =>
  JSON.parse(brotliDecompressSync(readFileSync(pathOf(name))).toString());

export function writeArchive(name: string, data: unknown): void {
  mkdirSync(dirname(pathOf(name)), { recursive: true });
  writeFileSync(pathOf(name), brotliCompressSync(JSON.stringify(data)));
}

/** Writes files to a new folder under `examples`, where the packages and the engines resolve. */
export function unpack(files: Record<string, string>, encoding: BufferEncoding = 'utf8') {
  const folder = mkdtempSync(join(root, 'examples/.release-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, encoding);
  }
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

export const viaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Where `now` has lost or changed something that `then` had. An object may have gained fields. */
export function losses(then: any, now: any, path = ''): string[] {
  if (then === null || typeof then !== 'object' || now === null || typeof now !== 'object') {
    return then === now ? [] : [`${path}: was ${JSON.stringify(then)}, is ${JSON.stringify(now)}`];
  }
  if (Array.isArray(then) && then.length !== now.length) {
    return [`${path}: was ${JSON.stringify(then).slice(0, 300)}, is ${JSON.stringify(now).slice(0, 300)}`];
  }
  return Object.keys(then).flatMap((key) => losses(then[key], now[key], `${path}.${key}`));
}
