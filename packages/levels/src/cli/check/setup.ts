import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Ability } from '@surefoot/controller';
import type { LevelDocument, LevelSettings } from '../../document.js';
import { gameOptionsFor } from '../../game-options.js';
import { quote } from '../../level-error.js';
import { shippedLevel, shippedNumbers } from '../../shipped/index.js';
import type { SolveOptions } from '../../solver/index.js';
import { type Invocation, UsageError } from '../command.js';
import type { Config } from '../config.js';
import { openLevels } from '../level-options.js';

/** A level to check, and a name for it that is unique in the run and safe in a file's name. */
export interface Subject {
  readonly level: LevelDocument;
  /** With --world: all the rooms, of which `level` is the first. */
  readonly rooms?: readonly LevelDocument[];
  readonly title: string;
  readonly slug: string;
}

/** The levels of a file or, if there is no such file, a shipped level by its number, or all as `shipped`. */
export async function openSubjects(invocation: Invocation): Promise<Subject[]> {
  const { file } = invocation;
  const numbers = shippedNumbers.filter((number) => file === 'shipped' || file === number);
  if (numbers.length > 0 && !(await stat(file).catch(() => undefined))?.isFile()) {
    if (invocation.flag('level') || invocation.flag('map')) {
      throw new UsageError('--level and --map are for files. Name a shipped level by its number, such as 1-1.');
    }
    return numbers.map((slug) => {
      const level = shippedLevel(slug);
      return { level, title: `${slug} ${level.name}`, slug };
    });
  }
  if (invocation.flag('world') && invocation.flag('level')) {
    throw new UsageError('--world checks all the levels of a file as one game, so it cannot go with --level.');
  }
  const levels = await openLevels(invocation);
  if (invocation.flag('world')) {
    const title = basename(file).replace(/\..*/, '') || 'world';
    return [{ level: levels[0]!, rooms: levels, title, slug: slugOf(title) || 'world' }];
  }
  return levels.map((level, i) => {
    const name = slugOf(level.name) || 'level';
    return { level, title: level.name, slug: levels.length > 1 ? `${i + 1}-${name}` : name };
  });
}

export function slugOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60)
    .replace(/^-|-$/g, '');
}

const words = (texts: readonly string[]): string[] => texts.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);

/** A misspelt type would otherwise pass, with nothing looked for. */
export function checkTypes(subjects: readonly Subject[], invocation: Invocation): void {
  const known = new Set(
    subjects
      .flatMap(({ level, rooms = [level] }) => rooms.flatMap((room) => room.entities ?? []))
      .map(({ type }) => type),
  );
  const stray = words(invocation.texts('collect')).find((type) => !known.has(type));
  if (stray === undefined) return;
  throw new UsageError(
    `${invocation.file} has no entity of the type ${quote(stray)}. It has: ${[...known].join(', ') || 'none'}.`,
  );
}

function readBudget(text: string): number {
  const [, number, suffix = ''] = /^(\d+(?:\.\d+)?)([km]?)$/i.exec(text) ?? [];
  const ticks = Math.floor(Number(number) * 1000 ** ['', 'k', 'm'].indexOf(suffix.toLowerCase()));
  if (Number.isSafeInteger(ticks) && ticks > 0) return ticks;
  throw new UsageError(`--budget is ${quote(text)}. Give a number of ticks above 0, such as 500k or 40M.`);
}

export function minWindow(invocation: Invocation): number | undefined {
  const text = invocation.text('min-window');
  if (text === undefined) return undefined;
  if (/^[1-9]\d{0,2}$/.test(text)) return Number(text);
  throw new UsageError(`--min-window is ${quote(text)}. Give a whole number of ticks from 1 to 999, such as 4.`);
}

function readSetting(pair: string): [string, number | boolean | string] {
  const [, field, value] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
  if (!field || !value) throw new UsageError(`--set is ${quote(pair)}. Write FIELD=VALUE, such as coyoteTime=0.`);
  if (value === 'true' || value === 'false') return [field, value === 'true'];
  return [field, value.trim() === '' || Number.isNaN(Number(value)) ? value : Number(value)];
}

/** How to play and search a level: its own settings, then the config module, then the command line. */
export function solveOptionsFor(
  { level: first, rooms }: Subject,
  invocation: Invocation,
  config: Config,
): SolveOptions<Ability> {
  const { tuning = {}, preset, collect = [], tickRate } = config;
  const wrong = (name: string, wanted: string): never => {
    throw new UsageError(`${invocation.text('config')}: "${name}" must be ${wanted}.`);
  };
  if (typeof tuning !== 'object' || tuning === null || Array.isArray(tuning))
    wrong('tuning', 'an object of tuning fields');
  if (preset !== undefined && typeof preset !== 'string') wrong('preset', "a preset's name");
  if (!Array.isArray(collect) || collect.some((type) => typeof type !== 'string'))
    wrong('collect', 'a list of entity types');

  const level = rooms?.find(({ spawnGuessed }) => !spawnGuessed) ?? first;
  const asked = invocation.flag('abilities') ? words(invocation.texts('abilities')) : level.settings?.abilities;
  const names = (asked ?? []).filter((name) => name !== 'none');
  const own = new Map(config.abilities.map((ability) => [ability.name, ability]));
  const game = gameOptionsFor(rooms ?? level, {
    preset: invocation.text('preset') ?? (preset as string | undefined),
    tuning: { ...(tuning as LevelSettings['tuning']), ...Object.fromEntries(invocation.texts('set').map(readSetting)) },
    abilities: [...new Set([...names, ...own.keys()])].map((name) => own.get(name) ?? name),
  });
  const replaced = new Set(config.entities.map(({ type }) => type));
  const budget = invocation.text('budget');
  const least = minWindow(invocation);
  return {
    ...game,
    entities: [...game.entities.filter(({ type }) => !replaced.has(type)), ...config.entities],
    tickRate: tickRate as number | undefined,
    collect: ['gem', ...(collect as string[]), ...words(invocation.texts('collect'))],
    budget: budget === undefined ? undefined : readBudget(budget),
    graph: invocation.flag('picture'),
    windows: least !== undefined,
    widestWindow: Math.max(least ?? 0, Math.round(Number(tickRate ?? 60) / 2)) || undefined,
    traps: invocation.flag('traps'),
    journey: invocation.flag('world') || !!rooms,
  };
}
