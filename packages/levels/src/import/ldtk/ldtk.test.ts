import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLevels } from '../index.js';

const fixture = (name) => readFileSync(new URL(`../../../fixtures/maps/${name}`, import.meta.url), 'utf8');
const namesOf = (level) => level.cells.map((id) => level.shapes[id - 1]?.name);

function open(change = (_project) => {}) {
  const project = JSON.parse(fixture('house.ldtk'));
  change(project);
  const files = { 'house.ldtk': JSON.stringify(project), 'parts/Cellar.ldtkl': fixture('parts/Cellar.ldtkl') };
  return readLevels('house.ldtk', (path) => files[path]);
}

test('IntGrid values, enum tags, pivots and point fields', async () => {
  const [porch] = await open();
  const names = namesOf(porch);
  expect([names[8], names[11], names[17], names[18]]).toEqual(['plank', 'ladderTop', 'ladder', 'solid']);
  expect(porch.spawn).toEqual({ x: 24, y: 48 });
  expect(porch.platforms).toEqual([{ x: 48, y: 4, width: 16, height: 8, path: [{ x: 48, y: 36 }], speed: 48 }]);
  expect(porch.source.layers).toEqual([
    { name: 'Things', count: 2 },
    { name: 'Terrain', count: 8 },
  ]);
});

test('an external level with no player gets a place to stand inside it, and water is not solid', async () => {
  const [, cellar] = await open();
  expect(cellar).toMatchObject({ name: 'Cellar', spawn: { x: 40, y: 48 }, settings: { properties: { worldX: 96 } } });
  expect(namesOf(cellar)[16]).toBe('water');
  expect(cellar.source.guesses.map(({ key, role }) => `${key} ${role}`)).toEqual([
    'value:Terrain/1 solid',
    'value:water water',
    'spawn 40,48',
  ]);
});

test('levels can sit under worlds', async () => {
  const levels = await open((project) => {
    project.worlds = [{ identifier: 'Home', worldLayout: 'LinearHorizontal', levels: project.levels.splice(0) }];
  });
  expect(levels.map(({ settings }) => settings.properties)).toEqual([{ world: 'Home' }, { world: 'Home' }]);
});

test('stacked tiles are all drawn, in order, at the layer’s offset', async () => {
  const [porch] = await open(({ levels: [{ layerInstances }] }) => {
    layerInstances[1].autoLayerTiles.push({ px: [0, 48], src: [48, 0], f: 3, a: 0.5 });
    layerInstances[1].__pxTotalOffsetY = 4;
  });
  const { sprites } = porch.art.layers[0];
  expect(sprites).toHaveLength(8);
  expect(sprites.at(-1)).toEqual({ x: 0, y: 52, width: 16, height: 16, tile: 8 * 3 + 3, opacity: 0.5 });
});

test('a layer on a finer grid becomes part of a cell', async () => {
  const [porch] = await open(({ levels: [{ layerInstances }] }) => {
    layerInstances.push({
      __identifier: 'Fine',
      __type: 'IntGrid',
      __cWid: 2,
      __cHei: 1,
      __gridSize: 8,
      intGridCsv: [0, 1],
    });
  });
  expect(porch.shapes[porch.cells[0] - 1].pixels.slice(7, 9)).toEqual(['........########', '................']);
});

test.each([
  [
    /level "Porch", layer "Terrain": It has 23 cells of data, but its size needs 24/,
    ({ levels }) => levels[0].layerInstances[1].intGridCsv.pop(),
  ],
  [
    /level "Cellar": The level file "gone\.ldtkl" is missing/,
    ({ levels }) => (levels[1].externalRelPath = 'gone.ldtkl'),
  ],
  [
    /entityInstances\[0\]\.px: This field is missing/,
    ({ levels }) => delete levels[0].layerInstances[0].entityInstances[0].px,
  ],
  [/no levels/, ({ levels }) => levels.splice(0)],
])('refused: %s', (message, change) => expect(open(change)).rejects.toThrow(message));

test('a deleted tileset loses its pictures, with a warning', async () => {
  const [porch] = await open(({ defs }) => defs.tilesets.pop());
  expect([namesOf(porch)[18], porch.art]).toEqual(['solid', undefined]);
  expect(porch.source.warnings).toEqual([expect.stringMatching(/"Porch", layer "Terrain": Its tileset is not in/)]);
});

const withEntity = (entity, definition = {}) =>
  open(({ levels, defs }) => {
    defs.entities.push({ uid: 5, ...definition });
    levels[0].layerInstances[0].entityInstances.push({ defUid: 5, px: [32, 16], width: 16, height: 16, ...entity });
  });
const fields = (values) => Object.entries(values).map(([__identifier, __value]) => ({ __identifier, __value }));

test.each([
  ['walker', { Facing: 'Right', speed: null }, 'walker', { Facing: 'Right', facing: 'right' }],
  ['walker', { facing: 'Left' }, 'walker', { facing: 'left' }],
  ['Powerup', { ability: 'Wall_jump' }, 'powerup', { ability: 'wallJump' }],
  ['Mob', { facing: 'Left' }, 'Mob', { facing: 'Left' }],
])('a %s with %j is respelt only if it is one of ours', async (__identifier, values, type, properties) => {
  const [porch] = await withEntity({ __identifier, fieldInstances: fields(values) });
  expect([porch.entities[0].type, porch.entities[0].properties]).toEqual([type, properties]);
});

test.each([
  ['Stretch', ['32,16 40x16']],
  ['FitInside', ['32,16 16x16']],
  ['Repeat', ['32,16 16x16', '48,16 16x16', '64,16 8x16']],
  ['Cover', ['32,16 40x16']],
  ['FullSizeUncropped', ['32,16 16x16']],
  ['NineSlice', ['32,16 2x16', '34,16 12x16', '46,16 12x16', '58,16 12x16', '70,16 2x16']],
])('an entity’s picture is drawn by %s', async (tileRenderMode, boxes) => {
  const __tile = { tilesetUid: 9, x: 0, y: 0, w: 16, h: 16 };
  const [porch] = await withEntity(
    { __identifier: 'Owl', width: 40, __tile },
    { tileRenderMode, nineSliceBorders: [0, 2, 0, 2] },
  );
  expect(porch.art.layers.at(-1).sprites.map(({ x, y, width, height }) => `${x},${y} ${width}x${height}`)).toEqual(
    boxes,
  );
});

test('a layer’s pivot places large tiles, and parallax scaling shrinks a layer towards the middle', async () => {
  const withLayer = (definition, __gridSize) =>
    open(({ levels, defs }) => {
      defs.layers.push({ uid: 3, ...definition });
      const gridTiles = [{ px: [16, 16], src: [0, 0] }];
      const layer = { __identifier: 'Trees', __type: 'Tiles', __cWid: 6, __cHei: 4, __gridSize, gridTiles };
      levels[0].layerInstances.unshift({ ...layer, layerDefUid: 3, __tilesetDefUid: 9 });
    });
  const [pivoted] = await withLayer({ tilePivotX: 0.5, tilePivotY: 1 }, 8);
  expect(pivoted.art.tiles.at(-1).offset).toEqual({ x: -4, y: -8 });
  const [far] = await withLayer({ parallaxFactorX: 0.5, parallaxFactorY: 0.5, parallaxScaling: true }, 16);
  expect(far.art.layers.at(-1).sprites).toMatchObject([{ x: 32, y: 24, width: 8, height: 8 }]);
});

test('the super simple export is refused by name', async () => {
  const data = JSON.stringify({ identifier: 'Level_0', uniqueIdentifer: 'a', layers: ['Tiles.png'], entities: {} });
  await expect(readLevels('data.json', () => data)).rejects.toThrow(/super simple export.*\.ldtk/);
});
