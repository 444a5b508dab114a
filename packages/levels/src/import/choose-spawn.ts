import type { Level, Point, Rect } from '@surefoot/controller';
import { findSpawn, fitSpawn, goalsOf, isNear, topOf } from '../spawn.js';
import type { Hero } from './evidence/hero.js';
import type { Judge } from './roles/judge.js';

export interface SpawnChoice {
  readonly spawn: Point;
  /** Why it is not just where the map or the mapping says. */
  readonly reason?: string;
  /** Nothing says where the player starts. */
  readonly guessed?: true;
}

export interface SpawnClues {
  readonly marked: Rect | undefined;
  readonly hero: Hero | undefined;
  /** The tile size that the character is scaled to. */
  readonly scale: number;
}

function feetOf({ x, y, width, height }: Rect): Point {
  return { x: Math.round(2 * x + width) / 2 + 0, y: Math.round(y + height) + 0 };
}

export function chooseSpawn(level: Level, { marked, hero, scale }: SpawnClues, judge: Judge): SpawnChoice {
  const [named, common] = [judge.mapped(`spawn:${level.name}`), judge.mapped('spawn')];
  const mapped = named ?? common;
  const [x = 0, y] = mapped?.role.split(',').map(Number) ?? [];
  if (y !== undefined) return { spawn: { x, y } };

  const { tileSize } = level;
  const fit = (feet: Point) => fitSpawn(level, feet, scale, scale) ?? fitSpawn(level, feet, tileSize, tileSize);
  const feet = marked && feetOf(marked);
  const fitted = feet && fit(feet);
  if (fitted && fitted.x === feet.x && fitted.y === feet.y) return { spawn: fitted };
  if (fitted) return { spawn: fitted, reason: 'the marked spawn overlaps terrain, so it was moved clear' };

  const why = feet ? 'the marked spawn is buried' : 'no spawn is marked';
  const guessed = feet ? {} : ({ guessed: true } as const);
  const goals = goalsOf(level);
  const touchesGoal = (spot: Point) => goals.some((goal) => isNear(goal, spot, scale));
  const atHero = hero && fit(feetOf(hero.box));
  if (atHero && !touchesGoal(atHero))
    return { spawn: atHero, reason: `${why}, and ${hero.verdict.key} looks most like the player`, ...guessed };

  const search = (avoided: readonly Rect[]) => findSpawn(level, scale, avoided) ?? findSpawn(level, tileSize, avoided);
  const first = search([]);
  const avoided = (!first || touchesGoal(first)) && goals.length && judge.reading.improves() ? goals : [];
  const found = avoided.length ? search(avoided) : first;
  return found
    ? { spawn: found, reason: `${why}, and this is a safe place to stand`, ...guessed }
    : { spawn: topOf(level, avoided), reason: `${why}, and there is no free, flat ground`, ...guessed };
}
