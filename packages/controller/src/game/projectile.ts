import { assign, sendParent, setup } from 'xstate';
import type { AnySignal } from '../rules/signals.js';
import type { CharacterCore } from '../character/character-core.js';
import { checkNumber, checkPoint } from '../checks/check.js';
import { intersects, round } from '../geometry.js';
import type { Entity } from '../level/level.js';
import { limits } from '../limits.js';
import { queryCache } from '../queries/query-cache.js';
import { between, TEXT } from '../stored/fields.js';
import { EDGE } from '../world/edges.js';
import { worldCore } from '../world/world-core.js';
import { BODY } from './children.js';
import type { EntityInput, Game, GameEntity } from './game.js';
import type { Kind } from './kind.js';
import { playerId, playerIndex } from './players.js';

interface Flight {
  /** Its top left corner, its speed in px/s, and the distance that it may still fly. */
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  readonly range: number;
  /** The id of the player or entity that shot it. */
  readonly owner: string;
}

type FlightEvent =
  | { type: 'fly'; x: number; y: number; range: number }
  | { type: 'stop'; position: { x: number; y: number }; hit: string | null };

/** The projectile for a `shot` signal, whose data is its centre `position`, `velocity`, `range` and `size`. */
export function projectileFor(shot: AnySignal, owner: string): Entity {
  const { x, y } = checkPoint('shot.position', shot.position);
  const velocity = checkPoint('shot.velocity', shot.velocity, limits.speed);
  const size = checkNumber('shot.size', shot.size, 1, limits.bodySize);
  const properties = { vx: velocity.x, vy: velocity.y, range: shot.range as number, owner };
  return { type: 'projectile', x: x - size / 2, y: y - size / 2, width: size, height: size, properties };
}

function launch({ id, x, y, properties = {} }: EntityInput): Flight {
  const speed = (key: string): number =>
    checkNumber(`${id}.properties.${key}`, properties[key] ?? 0, -limits.speed, limits.speed);
  const range = checkNumber(`${id}.properties.range`, properties.range ?? 256, 0, limits.coordinate);
  return {
    x,
    y,
    vx: speed('vx'),
    vy: speed('vy'),
    range,
    owner: typeof properties.owner === 'string' ? properties.owner : 'player',
  };
}

/** Flies one tick, a pixel at a time, so that no speed passes through a wall or a target. */
function fly(self: GameEntity, game: Game): void {
  const { x, y, vx, vy, range, owner } = self.context as unknown as Flight;
  const { width, height } = self;
  const world = worldCore(game.world);
  const speed = Math.sqrt(vx * vx + vy * vy);
  const distance = Math.min(speed / world.tickRate, range);
  const [dx, dy] = speed > 0 ? [(vx / speed) * distance, (vy / speed) * distance] : [0, 0];
  const swept = {
    x: x + Math.min(dx, 0),
    y: y + Math.min(dy, 0),
    width: width + Math.abs(dx),
    height: height + Math.abs(dy),
  };
  const targets = game.entitiesIn(swept, 'target').filter((entity) => entity.id !== owner);
  const endangered =
    playerIndex(owner) < 0 ? game.players.filter((each) => !each.invulnerable && each.state !== 'dead') : [];
  // Solid characters stop it, but for the one that shot it and those that it can hit.
  const passes = (body: unknown): boolean =>
    game.players.some((player) => player === body) ||
    (body as CharacterCore).owner?.id === owner + BODY ||
    targets.some(({ character }) => character === body);
  const near = queryCache(world, passes);
  const steps = Math.max(1, Math.ceil(distance));
  for (let step = 0; step <= steps; step++) {
    const box = { x: x + (dx * step) / steps, y: y + (dy * step) / steps, width, height };
    const target = targets.find((entity) => intersects(box, entity));
    const victim = target ? undefined : endangered.find((player) => intersects(box, player.body));
    const hit = target?.id ?? (victim ? playerId(game.players.indexOf(victim)) : null);
    const spent = step === steps && (distance === range || speed === 0);
    const left = round(box.x);
    const top = round(box.y);
    if (hit === null && !spent && !near.solid(left, top, left + round(width), top + round(height))) continue;
    target?.send({ type: 'hit' });
    victim?.kill('shot');
    self.send({ type: 'stop', position: { x: box.x + width / 2, y: box.y + height / 2 }, hit });
    return;
  }
  self.send({ type: 'fly', x: x + dx, y: y + dy, range: range - distance });
}

export function projectile(): Kind {
  const machine = setup({
    types: { input: {} as EntityInput, context: {} as Flight, events: {} as FlightEvent },
    actions: {
      advance: assign(({ event }) => (event.type === 'fly' ? { x: event.x, y: event.y, range: event.range } : {})),
      report: sendParent(({ event }) => ({ ...event, type: 'projectileStopped' })),
    },
  }).createMachine({
    id: 'projectile',
    context: ({ input }) => launch(input),
    initial: 'flying',
    states: {
      flying: { on: { fly: { actions: 'advance' }, stop: { target: 'spent', actions: 'report' } } },
      spent: {},
    },
  });
  const [place, speed] = [between(-2 * EDGE, 2 * EDGE), between(-limits.speed, limits.speed)];
  return {
    type: 'projectile',
    machine,
    stored: { x: place, y: place, vx: speed, vy: speed, range: between(0, limits.coordinate), owner: TEXT },
    step: fly,
    rules: { projectileStopped: (_, self, game) => game.remove(self.id) },
  };
}
