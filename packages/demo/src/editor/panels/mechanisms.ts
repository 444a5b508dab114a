import type { Point } from '@surefoot/controller';
import { element } from '../../play/dom.js';
import type { Thing } from '../model/things.js';
import { type Bound, checkField, fieldOf, numberField, selectField } from './fields.js';
import { group, type Part } from './part.js';

const seconds = [-3600, 3600] as const;

/** Its fields with these changes. One that becomes undefined is left out. */
function changed(thing: Thing, changes: Partial<Thing>): Thing {
  const kept = Object.entries({ ...thing, ...changes }).filter(([, it]) => it !== undefined);
  return Object.fromEntries(kept) as unknown as Thing;
}

/** A number that others depend on. Emptying it takes them away too; filling it in adds `needed` where missing. */
function leading(thing: Bound<Thing>, key: 'orbit' | 'spin' | 'crumble', needed: Partial<Thing>) {
  const none = Object.fromEntries(Object.keys(needed).map((name) => [name, undefined]));
  return {
    get: () => thing.get()[key],
    set: (value: number | undefined) =>
      thing.set(changed({ ...needed, ...thing.get() }, { [key]: value, ...(value === undefined && none) })),
  };
}

export function directionField(direction: Bound<Thing['gravityDirection']>): Part {
  const none = 'unchanged';
  const bound: Bound<string> = {
    get: () => direction.get() ?? none,
    set: (way) => direction.set(way === none ? undefined : (way as Thing['gravityDirection'])),
  };
  return selectField('Gravity pulls', bound, [none, 'up', 'left', 'right', 'down']);
}

function shapeField(thing: Bound<Thing>): Part {
  const corners = (...parts: number[][]): Point[] =>
    parts.map(([x = 0, y = 0]) => ({ x: x * thing.get().width, y: y * thing.get().height }));
  const shapes = (): Record<string, Thing['outline']> => ({
    Box: undefined,
    Ellipse: 'ellipse',
    Hill: corners([0, 1], [0.5, 0], [1, 1]),
    'Ramp, up': corners([0, 1], [1, 0], [1, 1]),
    'Ramp, down': corners([0, 0], [1, 1], [0, 1]),
  });
  const isOurs = ([, outline]: [string, unknown]) => JSON.stringify(outline) === JSON.stringify(thing.get().outline);
  const bound: Bound<string> = {
    get: () => Object.entries(shapes()).find(isOurs)?.[0] ?? 'Custom',
    set: (name) => (name in shapes() ? fieldOf(thing, 'outline').set(shapes()[name]) : undefined),
  };
  return selectField('Shape', bound, Object.keys(shapes()));
}

function orbitFields(thing: Bound<Thing>, unit: number): Part[] {
  const first = { x: 0, y: -3 * unit };
  const pivot: Bound<Point> = { ...fieldOf(thing, 'pivot'), get: () => thing.get().pivot ?? first };
  const orbit = numberField('Orbit, s', leading(thing, 'orbit', { pivot: first, swing: undefined }), seconds, 'none');
  if (thing.get().orbit === undefined) return [orbit];
  return [
    orbit,
    numberField('Pivot right, px', fieldOf(pivot, 'x'), [-8192, 8192]),
    numberField('Pivot down, px', fieldOf(pivot, 'y'), [-8192, 8192]),
    numberField('Swing, °', fieldOf(thing, 'swing'), [0, 180], 'goes round'),
  ];
}

function platformFields(thing: Bound<Thing>): Part[] {
  const { spin, crumble } = thing.get();
  return [
    numberField('Spin, s', leading(thing, 'spin', { tilt: undefined }), seconds, 'none'),
    ...(spin === undefined ? [] : [numberField('Tilt, °', fieldOf(thing, 'tilt'), [0, 180], 'turns round')]),
    numberField('Angle, °', fieldOf(thing, 'angle'), [-360, 360], '0'),
    shapeField(thing),
    numberField('Crumbles after, s', leading(thing, 'crumble', { returnAfter: undefined }), [0, 3600], 'never'),
    ...(crumble === undefined ? [] : [numberField('Back after, s', fieldOf(thing, 'returnAfter'), [0, 3600], '2')]),
    checkField('Starts when stood on', fieldOf(thing, 'startWhenStoodOn')),
  ];
}

/** Changes when `mechanismFields` would give other fields. */
export const mechanismLayout = ({ orbit, spin, crumble }: Thing): string =>
  [orbit, spin, crumble].map((value) => value === undefined).join();

/** The fields for swinging, turning and crumbling. `unit` is the size of a tile in px. */
export function mechanismFields(thing: Bound<Thing>, isPlatform: boolean, unit: number): Part[] {
  const fields = [...orbitFields(thing, unit), ...(isPlatform ? platformFields(thing) : [])];
  const paused = checkField('Starts paused', fieldOf(thing, 'paused'));
  return [group('div', 'editor-slot', element('h3', '', 'Motion'), ...fields, paused)];
}
