import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The published packages, each after those that it builds on. */
export const packageNames = ['controller', 'levels', 'inspector', 'babylon', 'phaser'] as const;

interface Manifest {
  readonly exports: Record<string, string | { readonly types: string; readonly default: string }>;
  readonly dependencies?: Record<string, string>;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8')) as Manifest;
}

export interface Entry {
  readonly package: string;
  /** What follows `@surefoot/` or `surefoot/` in an import. */
  readonly name: string;
  /** Its built files, relative to the package's dist folder. */
  readonly types: string;
  readonly code: string;
}

export function entries(): Entry[] {
  return packageNames.flatMap((name) =>
    Object.entries(readManifest(`packages/${name}`).exports).flatMap(([path, target]) => {
      if (typeof target === 'string') return [];
      const inDist = (file: string): string => file.replace('./dist/', '');
      return [{ package: name, name: name + path.slice(1), types: inDist(target.types), code: inDist(target.default) }];
    }),
  );
}

/** What the root package must declare in order to stand for them all. */
export function gatheredFields(): Pick<Manifest, 'exports' | 'dependencies'> {
  const exports = entries().map((entry) => {
    const dist = `./dist/${entry.package}`;
    return [`./${entry.name}`, { types: `${dist}/${entry.types}`, default: `${dist}/${entry.code}` }] as const;
  });
  const dependencies = packageNames.flatMap((name) =>
    Object.entries(readManifest(`packages/${name}`).dependencies ?? {}),
  );
  return {
    exports: { ...Object.fromEntries(exports), './package.json': './package.json' },
    dependencies: Object.fromEntries(dependencies.sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}
