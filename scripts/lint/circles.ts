import { posix } from 'node:path';

/** An import or re-export at the start of a line, or `import()` anywhere. Those of types count. */
const importPattern = /^(?:import|export)\s(?:[\w\s,{}*$]*\sfrom\s)?'([^']+)'|\bimport\(\s*'([^']+)'/gm;

interface Import {
  readonly from: string;
  readonly to: string;
}

function importsOf(from: string, text: string): Import[] {
  return [...text.matchAll(importPattern)].flatMap(([, fixed, lazy]) => {
    const name = fixed ?? lazy ?? '';
    if (name.startsWith('.')) return [{ from, to: posix.join(posix.dirname(from), name).replace(/\.js$/, '.ts') }];
    const [scope, folder] = name.split('/');
    return scope === '@surefoot' ? [{ from, to: `packages/${folder}` }] : [];
  });
}

/** The two files, folders or packages that lie side by side and hold the two ends of an import. */
function siblings({ from, to }: Import): [string, string] | undefined {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = b.findIndex((part, i) => part !== a[i]) + 1;
  return depth === 0 ? undefined : [a.slice(0, depth).join('/'), b.slice(0, depth).join('/')];
}

/**
 * Finds circles among files, among folders and among packages, given each file's text by its path.
 * A circle comes back as the imports that close it, one for each step.
 */
export function findCircles(sources: Readonly<Record<string, string>>): Import[][] {
  const steps = new Map<string, Map<string, Import>>();
  for (const found of Object.entries(sources).flatMap(([path, text]) => importsOf(path, text))) {
    const [from, to] = siblings(found) ?? [];
    if (from && to) steps.set(from, (steps.get(from) ?? new Map<string, Import>()).set(to, found));
  }

  function shortestCircle(start: string): Import[] | undefined {
    // A map visits what is added while it is being read, so this is a breadth-first search.
    const ways = new Map<string, Import[]>([[start, []]]);
    for (const [at, way] of ways) {
      for (const [next, step] of steps.get(at) ?? []) {
        if (next === start) return [...way, step];
        if (!ways.has(next)) ways.set(next, [...way, step]);
      }
    }
    return undefined;
  }

  const circles = [...steps.keys()].map(shortestCircle).filter((circle) => circle !== undefined);
  const keyOf = (circle: Import[]): string =>
    circle
      .map(({ from }) => from)
      .toSorted()
      .join();
  return [...new Map(circles.map((circle) => [keyOf(circle), circle])).values()];
}
