/** Turns the release's API reports into a program that compiles only if today's types can stand in for them. */

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Only Surefoot makes these, so they may gain members. */
const made = words(`
  Character World WorldBox Platform Game GameEntity Tick Collector CharacterContext CharacterMachine CharacterMachineSnapshot
  CharacterSignals GameSignals Contacts BoxContents RayHit Playback Recorder Units Controls ExtrasOf Anatomy Capture
  Inspector HistoryRecorder Bridge Report_2 Reached Missed Progress LevelError`);

/** Only users make these, so they may accept more. */
const taken = words(`
  CharacterOptions CharacterStart CharacterEvent CharacterEmitted AbilityDefinition AbilityTransition AbilityState
  BuiltInAction BuiltInGuard ShapeName Role Mapping Figure SolveOptions ControlsOptions`);

/** Lists that may grow. */
const lists = words('shapeNames roles');

const typeArguments = {
  AbilityDefinition: "<{ lift: { default: 1 } }, 'fly', { fuel: number }, { flew: { y: number } }, 'fly', 'may', 'go'>",
  ExtrasOf: '<typeof import("@surefoot/controller/abilities").dash>',
  Saved: "<'game'>",
  Signal: "<{ rang: { times: number } }, 'rang'>",
  WorldBox: '<{ name: string }>',
};

const helpers = `
type Keys<T> = T extends unknown ? keyof T : never;
type At<T, K> = T extends unknown ? (K extends keyof T ? T[K] : never) : never;
type Deeper = [never, 0, 1, 2];
/** The members that Then has and Now lacks. Assignment alone does not notice an optional one that is gone. */
export type Lost<Then, Now, Depth extends number = 3> = [Depth] extends [never] ? never
  : 0 extends 1 & (Then | Now) ? never
  : Then extends (...all: infer A) => unknown
    ? Now extends (...all: infer B) => unknown
      ? Lost<A[0], B[0], Deeper[Depth]> | Lost<A[1], B[1], Deeper[Depth]> | Lost<A[2], B[2], Deeper[Depth]>
      : never
  : Then extends readonly unknown[] ? never
  : Then extends object
    ? { [K in keyof Then]-?: K extends Keys<Now> ? Lost<Then[K], At<Now, K>, Deeper[Depth]> : K }[keyof Then]
  : never;
/** The methods that refuse arguments that they took. Assignment alone compares these loosely. */
export type Narrowed<Then, Now> = {
  [K in keyof Then & keyof Now]-?: Then[K] extends (...all: infer A) => unknown
    ? Now[K] extends (...all: A) => unknown ? ([Now[K]] extends [(...all: infer B) => unknown] ? (A extends [...B, ...unknown[]] | B ? never : K) : K) : K
    : never;
}[keyof Then & keyof Now];
`;

const exportsOf = (report: string) => [
  ...[...report.matchAll(/^export (\w+) (\w+)/gm)].map(([, kind, name]) => ({ kind, name, local: name })),
  ...[...report.matchAll(/^export \{ (\w+) as (\w+) \}/gm)].map(([, local, name]) => ({
    kind: 'interface',
    name,
    local,
  })),
];

/** The files of the program. `reports` is by entry, such as `controller/game`. */
export function surfaceProgram(reports: Record<string, string>): Record<string, string> {
  const fileOf = (entry: string): string => entry.replace('/', '-');
  const homes = new Map(
    Object.entries(reports).flatMap(([entry, report]) =>
      exportsOf(report).map(({ name, local }) => [local, `import('@surefoot/${entry}').${name}`] as const),
    ),
  );
  const files = { 'helpers.ts': helpers };
  for (const [entry, report] of Object.entries(reports)) {
    // A program's `World` is today's. So each type that may grow is compared once, and is today's wherever it is used.
    const aliases: string[] = [];
    const declarations = /```ts\n([^]*)```/
      .exec(report)[1]
      .replace(/from '@surefoot\/(.+)'/g, (_, from) => `from './${fileOf(from)}.then.js'`)
      .replace(/^(const|function) /gm, 'declare $1 ')
      .replace(
        /^(export )?(interface|type) (\w+)(<.*?>(?= (?:\{|= |extends )))?/gm,
        (whole, exported = '', kind, name, parameters = '') => {
          if (!made.has(name) && !taken.has(name)) return whole;
          const own =
            parameters
              .slice(1)
              .replace(/<[^<>]*>/g, '')
              .match(/(?<=^|, )\w+/g) ?? [];
          aliases.push(
            `${exported}type ${name}${parameters} = ${homes.get(name)}${own.length ? `<${own.join()}>` : ''};`,
          );
          return `export ${kind} ${name}Then${parameters}`;
        },
      );
    files[`${fileOf(entry)}.then.d.ts`] = `${declarations}\n${aliases.join('\n')}\nexport {};\n`;

    const checks = new Set(
      exportsOf(report).flatMap(({ kind, name, local }) => {
        const fits = (what: string, from: string, to: string) =>
          `export const ${name}_${what} = (it: ${from}): ${to} => it;`;
        if (lists.has(name))
          return [fits('keepsItems', `(typeof Then.${name})[number]`, `(typeof Now.${name})[number]`)];
        if (kind !== 'interface' && kind !== 'type') {
          const [then, now] = [`typeof Then.${name}`, `typeof Now.${name}`];
          return [fits('fits', now, then), fits('keepsMembers', `Lost<${then}, ${now}>`, 'never')];
        }
        const given = typeArguments[name] ?? '';
        const then = `Then.${made.has(local) || taken.has(local) ? `${local}Then` : name}${given}`;
        const now = `Now.${name}${given}`;
        return [
          taken.has(local) ? '' : fits('canBeRead', now, then),
          made.has(local) ? '' : fits('canBePassed', then, now),
          /^(CharacterMachine|Subject)/.test(name) ? '' : fits('keepsMembers', `Lost<${then}, ${now}>`, 'never'),
          kind === 'interface' ? fits('takesArguments', `Narrowed<${then}, ${now}>`, 'never') : '',
        ];
      }),
    );
    files[`${fileOf(entry)}.check.ts`] = [
      `import type * as Now from '@surefoot/${entry}';`,
      `import type * as Then from './${fileOf(entry)}.then.js';`,
      "import type { Lost, Narrowed } from './helpers.js';",
      ...checks,
    ].join('\n');
  }
  return files;
}
