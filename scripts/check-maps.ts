// Checks the importer against a folder of maps and the expected.json in it (docs/importing.md has its fields).
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { createCharacter, createWorld, presets, scaleTuning, type Tuning } from '../packages/controller/src/index.js';
import { type LevelDocument, LevelError, parseLevelJson, writeLevelJson } from '../packages/levels/src/index.js';
import { loadLevels } from '../packages/levels/src/node.js';

interface ExpectedLayer {
  name: string;
  nonEmpty?: number;
  objects?: number;
  entities?: number;
  flipped?: number;
  offset?: [number, number];
  bounds?: { x: number; y: number; width: number; height: number } | null;
}

interface ExpectedMap {
  path: string;
  orientation: string;
  tileLayers?: ExpectedLayer[];
  objectLayers?: ExpectedLayer[];
  levels?: { name: string; layers: ExpectedLayer[] }[];
}

const differences = (what: string, found: unknown, expected: unknown): string[] =>
  isDeepStrictEqual(found, expected) ? [] : [`${what}: ${JSON.stringify(found)}, expected ${JSON.stringify(expected)}`];

const countsIn = (level: LevelDocument) => (level.source?.layers ?? []).map(({ name, count }) => `${name} ${count}`);
const countsOf = (layers: ExpectedLayer[]) =>
  layers.map(({ name, nonEmpty, objects, entities }) => `${name} ${nonEmpty ?? objects ?? entities}`);

/** Where a tile layer is drawn whole as one grid, its place and flips can be checked too. */
function checkArt({ art }: LevelDocument, { name, bounds, flipped, offset = [0, 0] }: ExpectedLayer): string[] {
  const [layer, namesake] = art?.layers.filter((each) => each.name === name) ?? [];
  if (!layer?.grid || layer.sprites || namesake || !bounds) return [];
  const { x, y, cellWidth, cellHeight, columns, rows, cells } = layer.grid;
  const box = { x: (x - offset[0]) / cellWidth, y: (y - offset[1]) / cellHeight, width: columns, height: rows };
  return [
    ...differences(`${name} bounds`, box, bounds),
    ...differences(`${name} flips`, cells.filter((cell) => cell % 8).length, flipped),
  ];
}

function checkCounts(levels: LevelDocument[], map: ExpectedMap): string[] {
  if (map.levels) {
    const expected = map.levels.map(({ name, layers }) => [name, countsOf(layers)]);
    return differences(
      'levels',
      levels.map((level) => [level.name, countsIn(level)]),
      expected,
    );
  }
  const { tileLayers = [], objectLayers = [] } = map;
  return levels.flatMap((level) => [
    ...differences('layers', countsIn(level).sort(), countsOf([...tileLayers, ...objectLayers]).sort()),
    ...tileLayers.flatMap((layer) => checkArt(level, layer)),
  ]);
}

function checkStanding(level: LevelDocument, label: string, tuning: Partial<Tuning>): string[] {
  const world = createWorld(level);
  const hero = createCharacter({ world, position: level.spawn, tuning, runtime: 'compiled' });
  let died = '';
  hero.on('died', ({ cause }) => (died = cause));
  for (let tick = 0; tick < 600; tick++) {
    world.step();
    hero.step({});
  }
  const standing = !died && hero.grounded && hero.state === 'idle';
  return standing ? [] : [`${level.name}: the ${label} character ${died ? `died of ${died}` : `is in ${hero.state}`}`];
}

function checkPlay(level: LevelDocument): string[] {
  const sizes = new Set([level.tileSize, level.settings?.scale ?? level.tileSize]);
  return [
    ...checkStanding(level, 'default', {}),
    ...[...sizes].flatMap((to) => checkStanding(level, `${to} px`, scaleTuning(presets.snappy, { from: 16, to }))),
  ];
}

async function check(folder: string, map: ExpectedMap): Promise<string[]> {
  const refused = map.orientation !== 'orthogonal';
  try {
    const levels = await loadLevels(join(folder, map.path));
    if (refused) return [`it is ${map.orientation}, but was not refused`];
    const lossless = isDeepStrictEqual(parseLevelJson(writeLevelJson(levels)), levels);
    return [
      ...checkCounts(levels, map),
      ...levels.flatMap(checkPlay),
      ...(lossless ? [] : ['converting it changes it']),
    ];
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    return refused && error.reason.includes(map.orientation) ? [] : [error.message];
  }
}

const [given] = process.argv.slice(2);
// npm runs scripts in the root, and remembers where it was called from.
const folder = resolve(process.env.INIT_CWD ?? '.', given ?? '.');
const listing = given && (await readFile(join(folder, 'expected.json'), 'utf8').catch(() => undefined));
if (!listing) {
  console.error('Usage: npm run check:maps -- FOLDER, where FOLDER holds maps and an expected.json');
  process.exit(2);
}
const { maps } = JSON.parse(listing) as { maps: ExpectedMap[] };
let passed = 0;
for (const map of maps) {
  const faults = await check(folder, map);
  console.log([`${faults.length ? 'FAIL' : 'ok  '} ${map.path}`, ...faults].join('\n     '));
  if (!faults.length) passed++;
}
console.log(`${passed} of ${maps.length} maps pass`);
process.exitCode = passed === maps.length ? 0 : 1;
