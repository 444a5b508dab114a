import type { Rect, Surface } from '@surefoot/controller';
import type { Thing, ThingList } from '../model/things.js';

/** A kind of thing that can be placed. */
export interface Item {
  readonly label: string;
  readonly list: ThingList;
  /** What a drag does: leave one in each cell, carry the new one along, or give it its size. */
  readonly drag: 'trail' | 'carry' | 'size';
  /** In tiles. */
  readonly size: readonly [width: number, height: number];
  /** `unit` is the size of a tile in px. */
  readonly make: (box: Rect, unit: number) => Thing;
}

function entity(label: string, drag: Item['drag'], more: Partial<Thing> = {}, size: Item['size'] = [1, 1]): Item {
  return { label, list: 'entities', drag, size, make: (box) => ({ type: label.toLowerCase(), ...box, ...more }) };
}

function boxed(
  label: string,
  list: ThingList,
  size: Item['size'],
  more: (box: Rect, unit: number) => Partial<Thing>,
): Item {
  return { label, list, drag: 'size', size, make: (box, unit) => ({ ...box, ...more(box, unit) }) };
}

function moving({ x, y }: Rect, unit: number, across: number, down: number): Partial<Thing> {
  return { path: [{ x: x + across * unit, y: y + down * unit }], speed: (60 * unit) / 16, wait: 0.5 };
}

function flowing(tag: string, x: number, y: number): (box: Rect, unit: number) => Partial<Thing> {
  return (_, unit) => ({ tag, flow: { x: (x * unit) / 16, y: (y * unit) / 16 } });
}

export const catalog: readonly [Item, ...Item[]] = [
  entity('Coin', 'trail'),
  entity('Gem', 'carry'),
  { label: 'Spawn', list: 'spawn', drag: 'carry', size: [1, 1], make: (box) => box },
  entity('Checkpoint', 'carry'),
  entity('Goal', 'carry'),
  entity('Sign', 'carry', { properties: { text: 'Press {jump} to jump.' } }),
  entity('Walker', 'carry'),
  entity('Chaser', 'carry'),
  entity('Target', 'carry'),
  entity('Key', 'carry'),
  entity('Door', 'size', {}, [1, 3]),
  entity('Crate', 'carry'),
  entity('Plate', 'size', {}, [2, 1]),
  entity('Powerup', 'carry', { properties: { ability: 'dash' } }),
  entity('Refill', 'carry', { type: 'powerup', properties: { refill: true } }),
  boxed('Platform', 'platforms', [3, 0.5], (box, unit) => moving(box, unit, 5, 0)),
  boxed('Lift', 'platforms', [3, 0.5], (box, unit) => ({ ...moving(box, unit, 0, -4), oneWay: true })),
  boxed('Crumbling', 'platforms', [2, 0.5], () => ({ crumble: 0.5 })),
  boxed('Pendulum', 'platforms', [3, 0.5], (_, unit) => ({
    pivot: { x: 0, y: -4 * unit },
    orbit: 4,
    swing: 40,
    oneWay: true,
  })),
  boxed('Tilting bar', 'platforms', [6, 0.5], () => ({ spin: 5, tilt: 30 })),
  boxed('Wheel', 'platforms', [4, 4], () => ({ outline: 'ellipse', spin: 8 })),
  boxed('Lava', 'zones', [3, 1], () => ({ hazard: { cause: 'lava' } })),
  boxed('Saw', 'zones', [1, 1], () => ({ hazard: { cause: 'saw' } })),
  boxed('Pool', 'zones', [5, 3], () => ({ tag: 'water' })),
  boxed('Current', 'zones', [5, 2], flowing('water', 40, 0)),
  boxed('Wind', 'zones', [6, 3], flowing('wind', 80, 0)),
  boxed('Updraught', 'zones', [2, 6], flowing('wind', 0, -120)),
  boxed('Low gravity', 'zones', [5, 5], () => ({ gravityScale: 0.4 })),
  boxed('Turned gravity', 'zones', [5, 5], () => ({ gravityDirection: 'up' })),
  boxed('Trigger', 'zones', [2, 3], () => ({ name: 'trigger' })),
];

/** Ready-made surfaces, for tiles of this size in px. */
export function surfacesFor(unit: number): Readonly<Record<string, Surface>> {
  const speed = (pixels: number): number => (pixels * unit) / 16;
  return {
    Plain: {},
    Ice: { friction: 0.12 },
    'Belt, left': { conveyor: speed(-45) },
    'Belt, right': { conveyor: speed(45) },
    Spring: { launch: speed(440) },
    Bouncy: { bounce: 0.8 },
  };
}
