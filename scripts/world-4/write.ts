// Writes World 4's LDtk project from the text levels in rooms/. It replaces whatever was changed in LDtk since.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Entity, Shape } from '../../packages/controller/src/index.js';
import { type LevelDocument, parseAscii } from '../../packages/levels/src/index.js';
import * as ldtk from './ldtk-format.js';

const folder = new URL('rooms/', import.meta.url);
const target = new URL('../../packages/demo/worlds/sunken-spire.ldtk', import.meta.url);

let uids = 0;
const field = (name: string, type: ldtk.Field['type'] = 'String'): ldtk.Field => ({ uid: ++uids, name, type });
const kind = (name: string, color: string, ...fields: ldtk.Field[]): ldtk.Kind => ({
  uid: ++uids,
  name,
  color,
  fields,
});

const kinds = [
  kind('player', '#FFFFFF'),
  kind('checkpoint', '#62C23F', field('reusable', 'Bool')),
  kind('goal', '#B4EC5C'),
  kind('coin', '#FFD23F'),
  kind('sign', '#D69F68', field('text')),
  kind('powerup', '#9CECFF', field('ability')),
  kind('key', '#FFE98A', field('lock')),
  kind('door', '#915B43', field('lock')),
  kind('plate', '#E08450', field('lock')),
  kind('crate', '#B5794F'),
  kind('walker', '#FF4070'),
  kind('chaser', '#FF7AC0', field('sight', 'Int'), field('speed', 'Int')),
  kind('current', '#4FD0E8', field('flowX', 'Int'), field('flowY', 'Int')),
  kind('gravity', '#9A6CFF', field('direction')),
  kind('low_ceiling', '#7F9AA6'),
];
const theme = field('theme');
const things: ldtk.Layer = { uid: ++uids, name: 'Things' };
const terrain: ldtk.Layer = {
  uid: ++uids,
  name: 'Terrain',
  values: { solid: '#7F9AA6', plank: '#B5794F', spikes: '#FF4070', slope: '#A9C2C4' },
};
const water: ldtk.Layer = { uid: ++uids, name: 'Water', values: { water: '#2A7FB8' } };

/** The importer turns slopes and spikes by the ground beside them. Half blocks are entities. */
function terrainValue(shape: Shape | undefined): number {
  const name = shape?.name ?? 'water';
  const value = Object.keys(terrain.values ?? {}).findIndex((known) => name.startsWith(known)) + 1;
  if (value === 0 && name !== 'water' && name !== 'half:y') throw new Error(`The project has no place for ${name}.`);
  return value;
}

function entitiesOf(room: LevelDocument, shapes: readonly (Shape | undefined)[]): Entity[] {
  const { grid } = ldtk;
  const { spawn, spawnGuessed, columns, entities = [], zones = [] } = room;
  const player = { type: 'player', x: spawn.x - grid / 2, y: spawn.y - grid, width: grid, height: grid };
  const lowCeilings = shapes.flatMap((shape, cell) => {
    const [x, y] = [(cell % columns) * grid, Math.floor(cell / columns) * grid];
    return shape?.name === 'half:y' ? [{ type: 'low_ceiling', x, y, width: grid, height: grid / 2 }] : [];
  });
  const areas = zones.map(
    ({ x, y, width, height, flow, gravityDirection = 'down' }): Entity => ({
      x,
      y,
      width,
      height,
      type: flow ? 'current' : 'gravity',
      properties: flow ? { flowX: flow.x, flowY: flow.y } : { direction: gravityDirection },
    }),
  );
  return [...(spawnGuessed ? [] : [player]), ...lowCeilings, ...areas, ...entities];
}

function kindOf({ type }: Entity): ldtk.Kind {
  const found = kinds.find(({ name }) => name === type);
  if (!found) throw new Error(`The project has no entity "${type}". Add it to the kinds in this script.`);
  return found;
}

const rooms = readdirSync(folder)
  .sort()
  .map((file) => {
    const text = parseAscii(readFileSync(new URL(file, folder), 'utf8'), { file });
    const size = { width: text.columns * ldtk.grid, height: text.rows * ldtk.grid };
    return { uid: ++uids, name: text.name.replaceAll(' ', '_'), x: 0, y: 0, ...text.place, ...size, text };
  });

const levels = rooms.map((room) => {
  const shapes = room.text.cells.map((id) => room.text.shapes[id - 1]);
  const wet = shapes.map((shape) => Number(shape?.tag === 'water'));
  const placed = entitiesOf(room.text, shapes).map((it) =>
    ldtk.entityInstance(kindOf(it), it, { reusable: true, ...it.properties }, room),
  );
  const layers = [
    ldtk.layerInstance(things, room, [], placed),
    ldtk.layerInstance(terrain, room, shapes.map(terrainValue), []),
    ldtk.layerInstance(water, room, wet, []),
  ];
  return ldtk.level(room, rooms, [ldtk.fieldInstance(theme, 'ruins')], layers);
});

const definitions = {
  layers: [things, terrain, water].map(ldtk.layerDefinition),
  entities: kinds.map(ldtk.entityDefinition),
  levelFields: [ldtk.fieldDefinition(theme)],
};
const json = JSON.stringify(ldtk.project('Sunken Spire', uids + 1, definitions, levels), null, '\t');
// A list of numbers goes on one line.
writeFileSync(target, `${json.replace(/\[[\s\d,-]+\]/g, (list) => list.replace(/\s/g, ''))}\n`);
