import {
  type Ability,
  type Character,
  type CharacterOptions,
  createCharacter,
  type Level,
  type Rect,
  SurefootError,
} from '@surefoot/controller';
import { warnOfUnknownOptions } from '../misspelt.js';
import { mixText } from './graph/hash.js';
import { LevelNetworks } from './level-networks.js';
import { readSurveys, type StoredJumpGraph, writeSurveys } from './network/stored.js';
import type { Pilot } from './pilot/pilot.js';

/** Options of `createJumpGraph`. Those of `createGame` may be spread into them. */
export interface JumpGraphOptions<A extends Ability = never>
  extends Pick<CharacterOptions<A>, 'tuning' | 'abilities' | 'disabled' | 'gravityDirection'> {
  readonly level: Level;
  /** For a world of many rooms, as in `createGame`. The graph covers those that are one terrain with `level`. */
  readonly rooms?: readonly Level[];
  /** Default 60. */
  readonly tickRate?: number;
  /** The part of the level to cover, in pixels. Default: all. */
  readonly area?: Rect;
  /** What `toJSON` gave for the same options, as an object or as text. It saves most of the time of building. */
  readonly stored?: StoredJumpGraph | string;
}

/** The places in a level where a character can stand or hold on, and the moves between them. */
export interface JumpGraph {
  /** A pilot for a character in a world of this level. Any number of them can share the graph. */
  pilot(character: Character): Pilot;
  toJSON(): StoredJumpGraph;
}

const OPTIONS = ['level', 'rooms', 'tickRate', 'tuning', 'abilities', 'disabled', 'gravityDirection', 'area', 'stored'];
/** The other options of `createGame`, which mean nothing to a graph. */
const GAME_OPTIONS = ['players', 'data', 'entities', 'runtime', 'respawnDelay', 'loseCoinsOnDeath'];

function checkArea(area: Rect): Rect {
  const { x, y, width, height } = area ?? {};
  if (![x, y, width, height].every(Number.isFinite) || width < 0 || height < 0) {
    throw new SurefootError(`area is ${JSON.stringify(area)}, but must have the numbers x, y, width and height.`);
  }
  return { x, y, width, height };
}

/** Builds a level's jump graph by playing the real controller, with this tuning and these abilities. */
export function createJumpGraph<A extends Ability = never>(options: JumpGraphOptions<A>): JumpGraph {
  if (typeof options !== 'object' || options === null)
    throw new SurefootError('createJumpGraph needs options with a level.');
  warnOfUnknownOptions('createJumpGraph', options, [...OPTIONS, ...GAME_OPTIONS]);
  const { level, rooms, tickRate, tuning, abilities, disabled, gravityDirection, stored } =
    options as JumpGraphOptions<Ability>;
  const networks = new LevelNetworks({ level, rooms, tickRate, gravityDirection });
  const { pristine: world } = networks;
  const { x, y, width, height } = world.bounds;
  // The sky above a level has no end, and a spring may lead up into it.
  const area = options.area === undefined ? { x, y: y - height, width, height: 2 * height } : checkArea(options.area);
  const model = createCharacter({
    world,
    position: level.spawn,
    tuning,
    abilities,
    disabled,
    gravityDirection,
    runtime: 'compiled',
  });
  const { name, surveyor } = networks.kindOf(model);
  const terrain = (rooms ?? [level]).map(({ cells, shapes, platforms, zones, columns, place }) => [
    cells,
    shapes,
    platforms,
    zones,
    columns,
    place,
  ]);
  const builtFor = mixText(0, JSON.stringify([terrain, world.bounds, name, area]));
  if (stored !== undefined)
    for (const [likeness, survey] of readSurveys(stored, builtFor)) surveyor.surveys.set(likeness, [survey]);
  const { places } = networks.building(model, area).within(Infinity)!;
  return { pilot: (character) => networks.pilot(character, area), toJSON: () => writeSurveys(places, builtFor) };
}
