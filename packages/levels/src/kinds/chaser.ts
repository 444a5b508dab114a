import {
  type Ability,
  type Character,
  type Entity,
  type Input,
  presets,
  SurefootError,
  scaleTuning,
} from '@surefoot/controller';
import { dash, doubleJump, ladder, swim, wallJump } from '@surefoot/controller/abilities';
import type { EntityCharacter, EntityKind, Game, GameEntity } from '@surefoot/controller/game';
import { ChaserMap } from './chaser-map.js';
import { barred, enemy } from './enemy.js';

const ABILITIES: Readonly<Record<string, Ability>> = { ladder, wallJump, doubleJump, dash, swim };
/** For a box 16 px high. It is slower than the player, and jumps as high. */
const BODY = { width: 12, height: 12, runSpeed: 75 };
/** In heights of its box. */
const SIGHT = 12;

const maps = new WeakMap<Character, ChaserMap>();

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

function chase(entity: GameEntity, game: Game): Input {
  const self = entity.character!;
  const sight = (entity.properties.sight as number | undefined) ?? (SIGHT * 16 * self.tuning.height) / BODY.height;
  const distanceTo = ({ position: { x, y }, state }: Character): number =>
    state === 'dead' ? Infinity : Math.max(Math.abs(x - self.position.x), Math.abs(y - self.position.y));
  const player = game.players.reduce((nearest, each) => (distanceTo(each) < distanceTo(nearest) ? each : nearest));
  // A jump is finished even if the player is lost from sight in the middle of it.
  if (self.grounded && distanceTo(player) > 2 * sight) return {};
  const map = maps.get(self) ?? maps.set(self, new ChaserMap(entity, game, sight)).get(self)!;
  const pilot = map.study(entity);
  if (self.grounded && distanceTo(player) > sight) return {};
  if (pilot) return pilot.toward(player.position);
  const left = player.position.x - self.position.x;
  const way = left < 0 ? -1 : 1;
  return Math.abs(left) < self.tuning.width / 2 || !self.grounded || barred(self, way, self.tuning.width)
    ? {}
    : { moveX: way };
}

/**
 * An enemy that follows the nearest player over gaps, planks and lifts while that one is within its `sight`, in pixels. In
 * all else it is a walker, with the cause `'chaser'`. Other properties: `speed` in px/s, and `abilities`, such as
 * `'ladder wallJump'`.
 */
export function chaser(): EntityKind {
  return enemy('chaser', bodyFor, chase);
}
