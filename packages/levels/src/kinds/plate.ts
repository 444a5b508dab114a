import type { Character, Platform, Rect } from '@surefoot/controller';
import type { EntityKind, Game, GameEntity } from '@surefoot/controller/game';
import { createMachine, sendParent } from 'xstate';
import { leadsAway } from './teleporter.js';

const overlap = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The living characters in a box. */
function within(box: Rect, game: Game): Character[] {
  const all = [...game.players, ...game.entitiesIn(box).flatMap(({ character }) => character ?? [])];
  return all.filter(({ state, body }) => state !== 'dead' && overlap(body, box));
}

const refersTo = (from: GameEntity, to: GameEntity): boolean =>
  from.links.some(({ type, x, y }) => type === to.type && x === to.x && y === to.y);

/** Whether a plate works a door. One that names nothing works the doors that have no lock and lead nowhere. */
export function worksDoor(plate: GameEntity, door: GameEntity): boolean {
  if (plate.type !== 'plate' || door.type !== 'door') return false;
  if (refersTo(plate, door) || refersTo(door, plate)) return true;
  const { lock, lift } = plate.properties;
  if (door.properties.lock !== lock || door.properties.opens === 'targets') return false;
  const named = lift !== undefined || plate.links.length > 0 || door.links.some((link) => leadsAway('door', link));
  return lock !== undefined || (!named && plate.room === door.room);
}

function worksLift({ type, properties, links }: GameEntity, { options }: Platform): boolean {
  const linked = links.some((link) => link.type === undefined && link.x === options.x && link.y === options.y);
  return type === 'plate' && (linked || (options.name !== undefined && properties.lift === options.name));
}

const isPressed = ({ state }: GameEntity): boolean => state === 'pressed';

function workLifts(self: GameEntity, game: Game): void {
  for (const lift of game.world.platforms.filter((platform) => worksLift(self, platform))) {
    const on = game.entities.some((plate) => worksLift(plate, lift) && isPressed(plate));
    const { path, loop } = lift.options;
    if (path?.length && !loop) lift.goTo(on ? path.length : 0);
    else if (on) lift.resume();
    else lift.pause();
  }
}

function workDoor(door: GameEntity, game: Game): void {
  const plates = game.entities.filter((plate) => worksDoor(plate, door));
  const open = door.properties.opens === 'anyPlate' ? plates.some(isPressed) : plates.every(isPressed);
  if (open && door.state === 'shut') door.send({ type: 'unlock' });
  else if (!open && door.state === 'open' && within(door, game).length === 0) door.send({ type: 'shut' });
}

/**
 * A pressure plate. It is `pressed` while a character or a crate stands in its box, and else `released` (signals
 * `platePressed` and `plateReleased`). With the property `stays` it is never released.
 *
 * It holds open each `door` that it refers to or that has its `lock`. It sends to the end of its path each platform that
 * it refers to or names in `lift`, and back when it is released. A platform that goes round runs while it is pressed.
 */
export function plate(): EntityKind {
  const machine = createMachine({
    id: 'plate',
    initial: 'unset',
    states: {
      unset: { on: { press: 'pressed', release: 'released' } },
      released: { on: { press: 'pressed' } },
      pressed: {
        entry: sendParent({ type: 'platePressed' }),
        on: { release: { target: 'released', actions: sendParent({ type: 'plateReleased' }) } },
      },
    },
  });
  return {
    type: 'plate',
    machine,
    step(self, game) {
      // A map may mark it with a point or a line, which then lies on the floor.
      const height = Math.max(1, self.height);
      const box = { x: self.x, y: self.y + self.height - height, width: Math.max(1, self.width), height };
      const stays = self.properties.stays === true && isPressed(self);
      const pressed = stays || within(box, game).some(({ grounded }) => grounded);
      if (self.state !== (pressed ? 'pressed' : 'released')) {
        self.send({ type: pressed ? 'press' : 'release' });
        workLifts(self, game);
      }
      for (const door of game.entities) if (worksDoor(self, door)) workDoor(door, game);
    },
  };
}
