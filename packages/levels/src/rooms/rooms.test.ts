import { describe, expect, test } from 'vitest';
import { mapOf, objects, openFiles, point, property, tiles } from '../../fixtures/sketch.js';
import { parseAscii, parseLevelJson, writeLevelJson } from '../index.js';
import { joinRooms } from './join.js';

const room = (...things) => mapOf([tiles('Ground', '....|....|1111'), objects('Things', ...things)]);
const warningsOf = (rooms) => rooms.flatMap(({ source }) => source.warnings);
const at = (fileName, x, y = 0) => ({ fileName, x, y });

describe('a Tiled world', () => {
  const world = (maps, others) => openFiles({ 'w/a.world': { type: 'world', maps }, ...others });

  test('gives rooms in their own pixels, with their places and the doors between them', async () => {
    const door = point('Door', 8, 32, { properties: [property('to', 'string', 'hall.tmj#Gate')] });
    const rooms = await world([at('deep/cave.tmj', -64, 48), at('hall.tmj', 0), at('yard.txt', 64)], {
      'w/deep/cave.tmj': room(door),
      'w/hall.tmj': room(point('Player', 24, 32), point('Gate', 56, 32, { id: 7 })),
      'w/yard.txt': '....\n....\n####',
    });
    expect(rooms.map(({ name, id, place, spawnGuessed }) => [name, id, place, spawnGuessed])).toEqual([
      ['cave', 'deep/cave.tmj', { x: -64, y: 48 }, true],
      ['hall', 'hall.tmj', { x: 0, y: 0 }, undefined],
      ['yard', 'yard.txt', { x: 64, y: 0 }, true],
    ]);
    expect(rooms[0]).toMatchObject({ origin: { x: 0, y: 0 }, art: { images: [{ path: 'deep/t.png' }] } });
    expect(rooms[0].entities[0].links).toEqual([{ property: 'to', id: 7, room: 'hall' }]);
    expect(warningsOf(rooms)).toEqual([]);
    expect(joinRooms(rooms)).toEqual(rooms);
    expect(parseLevelJson(writeLevelJson(rooms))).toEqual(rooms);
  });

  test('names the room that overlaps, has other tiles, leads nowhere or is missing', async () => {
    const lost = point('Door', 8, 32, { properties: [property('to', 'string', 'attic#1')] });
    const rooms = await world([at('a.tmj', 0), at('b.tmj', 48), at('c.txt', 500)], {
      'w/a.tmj': room(lost),
      'w/b.tmj': room(),
      'w/c.txt': 'tileSize: 8\n[map]\n.\n#',
    });
    expect(warningsOf(rooms)).toEqual([
      expect.stringMatching(/^room "a": The to of the Door .* the room "attic", which is not in the world/),
      expect.stringMatching(/^room "b": It overlaps the room "a" at 48,0/),
      expect.stringMatching(/^room "c": Its tiles are 8 px, but those of "a" are 16 px/),
    ]);
    await expect(world([at('gone.tmx', 0)])).rejects.toMatchObject({ place: 'room "gone"', missingFile: 'w/gone.tmx' });
  });

  test('tells maps of one name apart', async () => {
    const rooms = await world([at('x/a.tmj', 0), at('y/a.tmj', 64)], { 'w/x/a.tmj': room(), 'w/y/a.tmj': room() });
    expect(rooms.map(({ name }) => name)).toEqual(['a', 'y/a']);
  });

  const byPattern = (regexp) =>
    openFiles({
      'a.world': { patterns: [{ regexp, multiplierX: 64, multiplierY: 48, offsetY: -48 }] },
      'm_0_1.tmj': room(),
      'm_-1_2.tmj': room(),
      'm_0_1.png': '\0',
      [`${'a'.repeat(200)}.tmj`]: room(),
    });

  test('finds its maps by a pattern', async () => {
    expect((await byPattern('m_(-?\\d+)_(-?\\d+)')).map(({ place }) => place)).toEqual([
      { x: -64, y: 48 },
      { x: 0, y: 0 },
    ]);
  });

  test.each([
    ['(a+)+(b)', /has no maps/],
    ['m_(\\d+', /patterns\[0\]: .* cannot be read/],
    ['m_(\\d+)', /does not have two groups/],
  ])('with the pattern %s is refused', (regexp, message) => expect(byPattern(regexp)).rejects.toThrow(message));
});

describe('an LDtk project', () => {
  const entity = (iid, to) => ({
    __identifier: 'Teleport',
    iid,
    px: [0, 0],
    fieldInstances: [{ __identifier: 'Leads', __value: to && { entityIid: to[1], levelIid: `iid-${to[0]}` } }],
  });
  const level = (identifier, more = {}, ...entityInstances) => ({
    identifier,
    iid: `iid-${identifier}`,
    pxWid: 64,
    pxHei: 48,
    worldX: -1,
    worldY: -1,
    layerInstances: [
      { __identifier: 'Things', __type: 'Entities', __cWid: 4, __cHei: 3, __gridSize: 16, entityInstances },
    ],
    ...more,
  });
  const project = (more) => openFiles({ 'a.ldtk': { jsonVersion: '1.5.3', ...more } });

  test.each([
    ['LinearHorizontal', { x: 70, y: 0 }],
    ['LinearVertical', { x: 0, y: 48 }],
  ])('lays out %s', async (worldLayout, second) => {
    const rooms = await project({ worldLayout, levels: [level('A', { pxWid: 70 }), level('B')] });
    expect(rooms.map(({ place }) => place)).toEqual([{ x: 0, y: 0 }, second]);
    expect([rooms[0].bounds, warningsOf(rooms)]).toEqual([{ x: 0, y: 0, width: 70, height: 48 }, []]);
  });

  test('lets rooms overlap at other depths and in other worlds, and follows references between them', async () => {
    const home = [level('A', {}, entity('a', ['C', 'c'])), level('B', { worldDepth: 1 }, entity('b', ['A', 'gone']))];
    const rooms = await project({
      worlds: [
        { identifier: 'Home', worldLayout: 'GridVania', levels: home },
        { identifier: 'Away', worldLayout: 'Free', levels: [level('C', {}, entity('c', null))] },
      ],
    });
    expect(rooms.map(({ world, depth, id }) => [world, depth, id])).toEqual([
      ['Home', undefined, 'iid-A'],
      ['Home', 1, 'iid-B'],
      ['Away', undefined, 'iid-C'],
    ]);
    expect(rooms[0].entities[0]).toMatchObject({ id: 'a', links: [{ property: 'Leads', id: 'c', room: 'C' }] });
    expect(warningsOf(rooms)).toEqual([expect.stringMatching(/^room "B": The Leads of the Teleport .*"gone"/)]);
  });
});

describe('a text level', () => {
  test('states its place, and then needs no spawn', () => {
    const cave = parseAscii(
      'name: Cave\nplace: 4,-1\ndepth: 2\n[map]\n....\n####\n[entities]\nentity door 0,0 id=a to=Hall#b',
    );
    expect(cave).toMatchObject({ place: { x: 64, y: -16 }, depth: 2, spawn: { x: 40, y: 16 }, spawnGuessed: true });
    const hall = parseAscii('name: Hall\nplace: 0,0px\n[map]\nP\n#\n[entities]\nentity door 0,0 id=b');
    expect(joinRooms([cave, hall])[0].entities[0]).toMatchObject({
      id: 'a',
      links: [{ property: 'to', id: 'b', room: 'Hall' }],
    });
  });

  test('may still use the word for a property of its own', () => {
    const { place, settings, source } = parseAscii('place: Old mill\ndepth: great\n[map]\nP\n#');
    expect([place, settings.properties, source.warnings]).toEqual([
      undefined,
      { place: 'Old mill', depth: 'great' },
      [],
    ]);
  });
});
