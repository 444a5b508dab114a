import type { LevelDocument } from '../document.js';
import type { Mapping } from '../import/roles/judge.js';
import { quote } from '../level-error.js';
import { loadLevels } from '../node.js';
import { type Invocation, type Option, UsageError } from './command.js';

/** The options of every command that opens levels. */
export const levelOptions: Readonly<Record<string, Option>> = {
  level: { value: 'NAME', help: 'Take one level of the file, by its name or its number from 1' },
  map: { value: 'KEY=ROLE', help: 'Override a guess, as in --map layer:Decor=solid; may be repeated' },
};

/** What `--map` says. */
export function givenMapping(invocation: Invocation): Mapping {
  const pairs = invocation.texts('map').map((pair) => {
    const split = pair.lastIndexOf('=');
    if (split < 1) throw new UsageError(`--map is ${quote(pair)}. Write KEY=ROLE, such as layer:Decor=solid.`);
    return [pair.slice(0, split), pair.slice(split + 1)];
  });
  return Object.fromEntries(pairs) as Mapping;
}

function pickLevels(levels: LevelDocument[], invocation: Invocation): LevelDocument[] {
  const wanted = invocation.text('level');
  if (wanted === undefined) return levels;
  const level = levels.find(({ name }) => name === wanted) ?? levels[Number(wanted) - 1];
  if (level) return [level];
  throw new UsageError(
    `${invocation.file} has no level ${quote(wanted)}. It has ${levels.map(({ name }) => name).join(', ')}.`,
  );
}

/** Opens the levels that the command is about, and prints their warnings to standard error. */
export async function openLevels(invocation: Invocation): Promise<LevelDocument[]> {
  const levels = pickLevels(await loadLevels(invocation.file, { mapping: givenMapping(invocation) }), invocation);
  for (const warning of new Set(levels.flatMap(({ source }) => source?.warnings ?? [])))
    invocation.note(`surefoot: warning: ${warning}`);
  return levels;
}
