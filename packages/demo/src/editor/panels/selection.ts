import { type Hazard, limits, type Point } from '@surefoot/controller';
import * as abilities from '@surefoot/controller/abilities';
import { element } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import { shifted, type Thing, type ThingRef, thingAt, withSpawn, withThings } from '../model/things.js';
import { catalog, surfacesFor } from '../tools/catalog.js';
import { withoutStop } from '../tools/handles.js';
import type { Workbench } from '../tools/workbench.js';
import {
  type Bound,
  checkField,
  fieldOf,
  numberField,
  orEmpty,
  selectField,
  surfaceFields,
  textField,
} from './fields.js';
import { directionField, mechanismFields, mechanismLayout } from './mechanisms.js';
import { group, iconButton, type Part, rebuilt, section } from './part.js';
import { boundOutline, otherProperties, type Properties, typed } from './properties.js';

const anywhere = [-limits.coordinate, limits.coordinate] as const;
const speeds = [0, limits.speed] as const;

function pointFields<T extends Point>(point: Bound<T>, prefix = ''): Part[] {
  return (['x', 'y'] as const).map((axis) => numberField(prefix + axis, fieldOf(point, axis), anywhere));
}

function powerupFields(properties: Bound<Properties>): Record<string, Part> {
  const ability = typed(properties, 'ability', 'string');
  const none = 'a refill only';
  const gives: Bound<string> = {
    get: () => ability.get() ?? none,
    set(name) {
      const { ability: _ability, refill: _refill, ...rest } = properties.get();
      return properties.set(name === none ? { ...rest, refill: true } : { ...rest, ability: name });
    },
  };
  return {
    ability: selectField('Gives', gives, [...Object.keys(abilities), none]),
    respawn: numberField('Back after, s', typed(properties, 'respawn', 'number'), [0, 3600], 'usual'),
  };
}

/** The properties that the game reads of each type of entity. */
function knownFields(type: string | undefined, properties: Bound<Properties>): Record<string, Part> {
  const text = (key: string) => typed(properties, key, 'string');
  const oneOf = (label: string, key: string, options: readonly [string, ...string[]]): Part => {
    const set = (value: string) => text(key).set(value === options[0] ? undefined : value);
    return selectField(label, { get: () => text(key).get() ?? options[0], set }, options);
  };
  const lock = textField('Lock', text('lock'), 'pairs with the same');
  switch (type) {
    case 'coin':
      return { value: numberField('Value', typed(properties, 'value', 'number'), [0, 1e9], '1') };
    case 'sign':
      return { text: textField('Text', text('text'), '', true) };
    case 'walker':
      return {
        speed: numberField('Speed, px/s', typed(properties, 'speed', 'number'), speeds, 'usual'),
        facing: oneOf('Facing', 'facing', ['left', 'right']),
      };
    case 'door':
      return { opens: oneOf('Opened by', 'opens', ['key', 'targets', 'anyPlate']), lock };
    case 'crate':
      return { weight: numberField('Weight', typed(properties, 'weight', 'number'), [0, 1e6], '1') };
    case 'plate':
      return { lock, lift: textField('Lift', text('lift'), 'a platform’s name') };
    case 'powerup':
      return powerupFields(properties);
    case 'key':
    case 'target':
      return { lock };
    default:
      return {};
  }
}

function entityFields(thing: Bound<Thing>): Part[] {
  const properties = orEmpty(fieldOf(thing, 'properties'));
  const known = knownFields(thing.get().type, properties);
  const type = fieldOf(thing, 'type');
  return [
    textField('Type', { ...type, set: (value) => (value ? type.set(value) : 'An entity needs a type.') }),
    ...Object.values(known),
    otherProperties(properties, Object.keys(known)),
  ];
}

function flowFields(flow: Bound<Point | undefined>): Part[] {
  const both: Bound<Point> = {
    get: () => flow.get() ?? { x: 0, y: 0 },
    set: (to) => flow.set(to.x || to.y ? to : undefined),
  };
  const range = [-limits.speed, limits.speed] as const;
  return [
    numberField('Flow right, px/s', fieldOf(both, 'x'), range),
    numberField('Flow down, px/s', fieldOf(both, 'y'), range),
  ];
}

const flows = ({ tag, flow }: Thing): boolean => tag === 'water' || tag === 'wind' || flow !== undefined;

function zoneFields(thing: Bound<Thing>): Part[] {
  const hazard = fieldOf(thing, 'hazard');
  const harm: Bound<Hazard> = { ...hazard, get: () => hazard.get() ?? {} };
  return [
    numberField('Gravity ×', fieldOf(thing, 'gravityScale'), [0, 100], '1'),
    directionField(fieldOf(thing, 'gravityDirection')),
    textField('Tag', fieldOf(thing, 'tag'), 'such as water'),
    ...(flows(thing.get()) ? flowFields(fieldOf(thing, 'flow')) : []),
    checkField('Harmful', { get: () => hazard.get() !== undefined, set: (on) => hazard.set(on ? {} : undefined) }),
    ...(hazard.get()
      ? [textField('Cause', fieldOf(harm, 'cause'), 'hazard'), checkField('Only hurts', fieldOf(harm, 'hurt'))]
      : []),
  ];
}

function pathFields(thing: Bound<Thing>, unit: number): Part {
  const path = (): readonly Point[] => thing.get().path ?? [];
  const stops = path().map((first, index) => {
    const stop: Bound<Point> = {
      get: () => path()[index] ?? first,
      set: (to) => thing.set({ ...thing.get(), path: path().with(index, to) }),
    };
    const remove = iconButton(
      'close',
      `Remove point ${index + 1}`,
      () => void thing.set(withoutStop(thing.get(), index)),
    );
    return group('div', 'editor-pair', ...pointFields(stop, `${index + 1}: `), remove);
  });
  const add = button('Add a path point', () => {
    const { x, y } = path().at(-1) ?? thing.get();
    const next = path().length % 2 ? { x, y: y - 3 * unit } : { x: x + 3 * unit, y };
    thing.set({ ...thing.get(), path: [...path(), next] });
  });
  const timing = [
    numberField('Speed, px/s', fieldOf(thing, 'speed'), speeds, '60'),
    numberField('Wait, s', fieldOf(thing, 'wait'), [0, 3600], '0'),
    numberField('Phase', fieldOf(thing, 'phase'), [0, 1], '0'),
    checkField('Loop', fieldOf(thing, 'loop')),
    checkField('Ease', fieldOf(thing, 'ease')),
  ];
  return group('div', 'editor-slot', element('h3', '', 'Path'), ...stops, add, ...(stops.length > 0 ? timing : []));
}

function thingFields(bench: Workbench, ref: ThingRef, first: Thing): Part[] {
  const outline = boundOutline(bench);
  if (ref.list === 'spawn') {
    const feet: Bound<Point> = {
      get: () => outline.get().spawn,
      set: (spawn) => outline.set(withSpawn(outline.get(), spawn)),
    };
    return [group('div', 'editor-pair', ...pointFields(feet))];
  }
  const thing: Bound<Thing> = {
    get: () => thingAt(outline.get(), ref) ?? first,
    set: (changed) => outline.set(withThings(outline.get(), [ref], () => changed)),
  };
  const corner: Bound<Point> = {
    get: thing.get,
    set: ({ x, y }) => thing.set({ ...shifted(thing.get(), { x: x - thing.get().x, y: y - thing.get().y }), x, y }),
  };
  const sizes = [ref.list === 'entities' ? 0 : 1, limits.coordinate] as const;
  const common = [
    group('div', 'editor-pair', ...pointFields(corner)),
    group(
      'div',
      'editor-pair',
      numberField('Width', fieldOf(thing, 'width'), sizes),
      numberField('Height', fieldOf(thing, 'height'), sizes),
    ),
    textField('Name', fieldOf(thing, 'name')),
  ];
  if (ref.list === 'entities') return [...common, ...entityFields(thing)];
  const own =
    ref.list === 'zones'
      ? zoneFields(thing)
      : [
          checkField('One-way', fieldOf(thing, 'oneWay')),
          surfaceFields(orEmpty(fieldOf(thing, 'surface')), surfacesFor(bench.unit)),
        ];
  return [
    ...common,
    ...own,
    pathFields(thing, bench.unit),
    ...mechanismFields(thing, ref.list === 'platforms', bench.unit),
  ];
}

/** The fields of the selected thing, and `actions` for any selection. */
export function selectionPanel(bench: Workbench, actions: () => Part): Part {
  const chosen = () => {
    const { selection } = bench.choices;
    const [ref] = selection;
    return { count: selection.length, ref, thing: ref && thingAt(bench.level.outline, ref) };
  };
  const layout = (): unknown[] => {
    const { count, ref, thing } = chosen();
    return [
      count,
      ref?.list,
      ref?.index,
      thing?.type,
      thing?.path?.length,
      thing?.hazard === undefined,
      thing && flows(thing),
      thing && mechanismLayout(thing),
    ];
  };
  return rebuilt(layout, () => {
    const { count, ref, thing } = chosen();
    if (!ref || !thing) return undefined;
    if (count > 1) return section(`${count} things`, actions());
    const kind = catalog.find(({ label }) => label.toLowerCase() === thing.type);
    const title = { spawn: 'Spawn', platforms: 'Platform', zones: 'Zone', entities: kind?.label ?? 'Entity' }[ref.list];
    return section(title, ...thingFields(bench, ref, thing), ref.list !== 'spawn' && actions());
  });
}
