import { tileShape } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { box, mapOf, objects, open, openFiles, picture, point, property, tiles } from '../../../fixtures/sketch.js';
import { gameOptionsFor } from '../../index.js';
import { loadLevels } from '../../node.js';
import { readLevels } from '../index.js';

const load = async (name) => (await loadLevels(new URL(`../../../fixtures/faults/${name}.tmx`, import.meta.url)))[0];
const floor = tiles('Ground', '........|........|........|11111111');
const tmx = (body) => `<map width="8" height="4" tilewidth="16" tileheight="16">${body}</map>`;
const line = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

test('tiles past the count of a sheet that grew are solid', async () => {
  expect(picture(await load('sheet-grew'))).toMatch(/\|########$/);
});

test('a deleted tile gives a warning that names its cell', async () => {
  const { source } = await load('tile-deleted');
  expect(source.warnings).toEqual([expect.stringMatching(/layer "Decoration", cell 2,2: .*"props" has no tile 1/)]);
});

test('a number is no reference', async () => {
  expect(await load('number-is-no-reference')).toMatchObject({ platforms: [], entities: [{ type: 'goal', id: 3 }] });
});

test('a player that can climb is the spawn', async () => {
  expect((await load('player-can-climb')).spawn).toEqual({ x: 88, y: 48 });
});

test('ground past the edge leads to the goal', async () => {
  const game = createGame(gameOptionsFor(await load('ground-past-the-edge')));
  let reached = false;
  game.on('goalReached', () => (reached = true));
  for (let tick = 0; tick < 200; tick++) game.step({ moveX: 1 });
  expect([reached, game.deaths]).toEqual([true, 0]);
});

test('a floor just under the map is kept, and a wall beside it changes nothing', async () => {
  const level = await open([objects('Collision', box(0, 64, 128, 16), box(-16, 0, 16, 64))]);
  expect(picture(level)).toBe('........|........|........|........|########');
});

test('a class of the project gives its defaults', async () => {
  expect((await load('class-defaults')).entities[0].properties).toEqual({ value: 5 });
});

test('defaults come from a project in a folder above, also within classes, and a broken project is a warning', async () => {
  const stats = { name: 'Stats', members: [property('hp', 'int', 3), property('speed', 'int', 9)] };
  const owl = { name: 'Owl', members: [property('stats', 'class', { hp: 4 }, { propertyType: 'Stats' })] };
  const own = property('stats', 'class', { speed: 1 }, { propertytype: 'Stats' });
  const map = mapOf([floor, objects('A', box(0, 0, 8, 8, { type: 'Owl', properties: [own] }))]);
  const [level] = await openFiles({ 'maps/a.tmj': map, 'game.tiled-project': { propertyTypes: [stats, owl] } });
  expect(level.entities[0].properties).toEqual({ stats: { hp: 4, speed: 1 } });
  const [plain] = await openFiles({ 'maps/a.tmj': map, 'game.tiled-project': '{' });
  expect(plain.source.warnings).toEqual([expect.stringMatching(/game\.tiled-project.*defaults/)]);
});

test('a property within a class marks a tile, and a list in a class keeps its types', async () => {
  const physics = { properties: [property('physics', 'class', { lethal: true })] };
  expect(picture(await open([tiles('Ground', '..|21')], { tiles: [{}, physics] }))).toBe('..|^#');
  const list = '<property name="laps" type="list"><item type="int" value="2"/></property>';
  const xml = tmx(
    `<properties><property name="race" type="class"><properties>${list}</properties></property></properties>`,
  );
  const json = mapOf([], { properties: [property('race', 'class', { laps: [{ type: 'int', value: 2 }] })] });
  for (const map of [xml, json])
    expect((await openFiles({ a: map }))[0].settings.properties).toEqual({ race: { laps: [2] } });
});

test('a file property of a template leads from the map, and an instance’s line replaces the template’s polygon', async () => {
  const [level] = await openFiles({
    'maps/a.tmx': tmx(
      '<objectgroup><object id="1" template="../kit/a.tx" x="8" y="8"><polyline points="0,0 9,0"/></object></objectgroup>',
    ),
    'kit/a.tx':
      '<template><object type="Owl"><properties><property name="cry" type="file" value="sounds/hoot.ogg"/></properties>' +
      '<polygon points="0,0 4,0 4,4"/></object></template>',
  });
  expect(level.entities[0].properties).toEqual({ cry: '../kit/sounds/hoot.ogg', points: line([8, 8], [17, 8]) });
});

test('a platform starts where it is drawn, even at the far end of its line', async () => {
  const lift = box(96, 16, 16, 8, { type: 'Platform', properties: [property('path', 'object', 7)] });
  const level = await open([floor, objects('A', lift, { id: 7, x: 20, y: 20, polyline: line([0, 0], [80, 0]) })]);
  expect(level.platforms).toMatchObject([{ x: 96, y: 16, path: [{ x: 16, y: 16 }] }]);
});

test('a switch links to its door and to its lift, and a reference to nothing is reported', async () => {
  const refers = [property('opens', 'object', 7), property('calls', 'object', 8), property('rings', 'object', 9)];
  const level = await open([
    floor,
    objects(
      'A',
      point('Switch', 8, 48, { properties: refers }),
      point('Door', 64, 48, { id: 7 }),
      box(0, 0, 16, 8, { id: 8, type: 'Lift' }),
    ),
  ]);
  expect(level.entities[0].links).toEqual([
    { property: 'opens', id: 7 },
    { property: 'calls', id: 8 },
  ]);
  expect([level.entities[1].id, level.platforms[0].id]).toEqual([7, 8]);
  expect(level.source.warnings).toEqual([expect.stringMatching(/room "a": The rings of the Switch .* refers to "9"/)]);
});

test('tints multiply, and their alpha fades the layer', async () => {
  const group = { type: 'group', tintcolor: '#80ff8000', layers: [{ ...floor, tintcolor: '#80ffff' }] };
  expect((await open([group])).art.layers[0]).toMatchObject({ tint: '#808000', opacity: 128 / 255 });
});

test('a tile object that keeps its proportions is fitted into the middle of its box', async () => {
  const map = mapOf([objects('A', box(0, 32, 64, 32, { gid: 1, type: 'Owl' }))]);
  map.tilesets[0].fillmode = 'preserve-aspect-fit';
  expect((await openFiles({ 'a.tmj': map }))[0].art.layers[0].sprites).toMatchObject([box(16, 0, 32, 32)]);
});

test.each([
  [0x8000_0000, 'slope45:x'],
  [0x4000_0000, 'slope45:y'],
  [0xa000_0000, 'slope45:x'],
])('a slope that is named as rising turns with the flips %i', async (flips, name) => {
  const layer = tiles('Ground', '...|.2.|...');
  layer.data[4] += flips;
  const level = await open([layer], { tiles: [{}, { type: 'SlopeUp' }] });
  expect(level.shapes[level.cells[4] - 1].pixels).toEqual(tileShape(name).pixels);
});

test('a map on a Windows share finds its tilesets there, but on no other share', async () => {
  const files = { '//example.invalid/maps/sets/t.tsx': '<tileset tilewidth="16" tileheight="16"/>' };
  const main = '\\\\example.invalid\\maps\\a\\b.tmx';
  const read = (source) =>
    readLevels(main, (path) => (path === main ? tmx(`<tileset firstgid="1" source="${source}"/>`) : files[path]));
  expect(await read('..\\sets\\t.tsx')).toHaveLength(1);
  await expect(read('//other.invalid/maps/t.tsx')).rejects.toThrow(/another site/);
});

test.each([
  ['{\n "a": 1,\n "b": oops,\n "c": 2}', 'a.tmj, line 3, column 7: The JSON is damaged. Look for'],
  ['{"a": [1, 2,]}', 'line 1, column 13: The JSON is damaged.'],
  ['{"a": "tex', 'The JSON is cut off.'],
  ['<map><layer></map>', 'The XML is damaged. Look for'],
])('%j is refused in plain words', (text, message) => expect(openFiles({ 'a.tmj': text })).rejects.toThrow(message));
