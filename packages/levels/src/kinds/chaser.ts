import {
  type Ability,
  type Character,
  type Entity,
  type Level,
  presets,
  SurefootError,
  scaleTuning,
} from '@surefoot/controller';
import { dash, doubleJump, ladder, swim, wallJump } from '@surefoot/controller/abilities';
import type { EntityCharacter, EntityKind, Game, GameEntity } from '@surefoot/controller/game';
import { createJumpGraph, type JumpGraph, type Pilot } from '../navigation/index.js';
import { enemy } from './enemy.js';

const ABILITIES: Readonly<Record<string, Ability>> = { ladder, wallJump, doubleJump, dash, swim };
/** For a box 16 px high. It is slower than the player, and jumps as high. */
const BODY = { width: 12, height: 12, runSpeed: 75 };
/** In heights of its box. */
const SIGHT = 12;
const PATCH = 8;

/** Built once for each level, and shared by all its games. It holds nothing of any game. */
const graphs = new WeakMap<Level, Map<string, JumpGraph>>();
const pilots = new WeakMap<Character, { readonly patch: string; readonly pilot: Pilot }>();

function bodyFor({ x, y, height, properties = {} }: Entity): EntityCharacter {
  const refuse = (name: string, wanted: string): never => {
    throw new SurefootError(
      `The chaser at ${x},${y} has the ${name} ${JSON.stringify(properties[name])}; it needs ${wanted}.`,
    );
  };
  const { speed, sight, abilities: given = '' } = properties;
  if (speed !== undefined && !(typeof speed === 'number' && speed > 0)) refuse('speed', 'px/s above 0');
  if (sight !== undefined && !(typeof sight === 'number' && sight >= 0)) refuse('sight', 'pixels from 0');
  const wanted = `some of ${Object.keys(ABILITIES).join(', ')}`;
  const names = typeof given === 'string' ? given.split(/[\s,]+/).filter(Boolean) : refuse('abilities', wanted);
  const abilities = names.map((name) =>
    Object.hasOwn(ABILITIES, name) ? ABILITIES[name]! : refuse('abilities', wanted),
  );
  const tuning = scaleTuning({ ...presets.snappy, ...BODY }, { from: 16, to: height || 16, abilities });
  return { tuning: { ...tuning, runSpeed: (speed as number | undefined) ?? tuning.runSpeed }, abilities };
}

/**
 * A pilot whose graph covers the square of the level that the chaser is in, and those around it. So the cost of a
 * chaser does not grow with the level, and its graph follows from its place alone, as a snapshot needs. In a world it
 * covers no more than the chaser's own room, since the chaser sleeps once the player has left that.
 */
function pilotFor(character: Character, home: string, game: Game, sight: number): Pilot {
  const { world, position, tuning, abilities } = character;
  const { tickRate } = world;
  const rooms = world.level ? undefined : game.rooms;
  const { bounds } = rooms?.find(({ name }) => name === home) ?? world;
  const side = Math.max(2 * sight, PATCH * world.tileSize);
  const margin = rooms ? 2 * world.tileSize : side;
  const span = (start: number, length: number, at: number): [number, number] =>
    length <= 4 * side
      ? [start - margin, length + margin]
      : [start + (Math.floor((at - start) / side) - 1) * side, 3 * side];
  const [[x, width], [y, height]] = [
    span(bounds.x, bounds.width, position.x),
    span(bounds.y, bounds.height, position.y),
  ];
  const patch = `${x} ${y} ${side} ${bounds.width} ${bounds.height} ${game.room.layer}`;
  const known = pilots.get(character);
  if (known?.patch === patch) return known.pilot;
  const owner = rooms?.[0]!.level ?? game.level;
  const built = graphs.get(owner) ?? graphs.set(owner, new Map()).get(owner)!;
  const terrain = { level: game.level, rooms: rooms?.map(({ level }) => level) };
  const graph =
    built.get(patch) ?? createJumpGraph({ ...terrain, tuning, abilities, tickRate, area: { x, y, width, height } });
  built.set(patch, graph);
  return pilots.set(character, { patch, pilot: graph.pilot(character) }).get(character)!.pilot;
}

function chase({ character, properties, room }: GameEntity, game: Game): ReturnType<Pilot['toward']> {
  const self = character!;
  const sight = (properties.sight as number | undefined) ?? (SIGHT * 16 * self.tuning.height) / BODY.height;
  const distanceTo = ({ position: { x, y }, state }: Character): number =>
    state === 'dead' ? Infinity : Math.max(Math.abs(x - self.position.x), Math.abs(y - self.position.y));
  const player = game.players.reduce((nearest, each) => (distanceTo(each) < distanceTo(nearest) ? each : nearest));
  // A jump is finished even if the player is lost from sight in the middle of it.
  if (self.grounded && distanceTo(player) > sight) return {};
  return pilotFor(self, room, game, sight).toward(player.position);
}

/**
 * An enemy that follows the nearest player over gaps, planks and lifts while that one is within its `sight`, in pixels. In
 * all else it is a walker, with the cause `'chaser'`. Other properties: `speed` in px/s, and `abilities`, such as
 * `'ladder wallJump'`.
 */
export function chaser(): EntityKind {
  return enemy('chaser', bodyFor, chase);
}
