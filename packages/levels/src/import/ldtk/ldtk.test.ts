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
  expect(namesOf(cellar)[16]).toBeUndefined();
  expect(cellar.source.guesses.map(({ key, role }) => `${key} ${role}`)).toEqual([
    'value:Terrain/1 solid',
    'value:water none',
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
  [/tileset, uid 9, is not in the project/, ({ defs }) => defs.tilesets.pop()],
  [/no levels/, ({ levels }) => levels.splice(0)],
])('refused: %s', (message, change) => expect(open(change)).rejects.toThrow(message));
