import { describe, expect, test } from 'vitest';
import { box, objects, open, picture, point, property, tiles } from '../../../fixtures/sketch.js';

const floor = '........|........|........|11111111';
const floored = floor.replaceAll('1', '#');
const ends = objects('Things', point('Player', 24, 48), point('Exit', 104, 48));

describe('a layer that is named like ground, beside the real collision', () => {
  test.each([
    ['walls off the goal', '....1...|....1...|....1...|........'],
    ['would bury the spawn', '........|11......|11......|........'],
    ['nothing stands on', '........|....1...|....1...|........'],
  ])('is art if it %s', async (_, art) => {
    const level = await open([tiles('Walls', art), tiles('Collision', floor), ends]);
    expect(picture(level)).toBe(floored);
    expect(level.source.warnings).toEqual([expect.stringMatching(/layer "Walls": It is taken for art.*layer:Walls/)]);
  });

  test('stays solid if the player stands on it', async () => {
    const level = await open([tiles('Ground', floor), tiles('Collision', '1.......|1.......|1.......|........'), ends]);
    expect(picture(level)).toBe('#.......|#.......|#.......|########');
  });

  test('stays solid if it is platforms that are in nobody’s way', async () => {
    const level = await open([
      tiles('Platforms', '........|...11...|........|........'),
      tiles('Collision', floor),
      ends,
    ]);
    expect(picture(level)).toBe('........|...##...|........|########');
  });
});

describe('unmarked rectangles', () => {
  test('are terrain if the player stands on them', async () => {
    const level = await open([
      tiles('Deko', '1111....|1111....|........|........'),
      objects('Boden', box(0, 48, 128, 16)),
      ends,
    ]);
    expect(picture(level)).toBe(floored);
    expect(level.entities.map(({ type }) => type)).toEqual(['goal']);
  });

  test('are terrain if they outline a layer of tiles', async () => {
    const level = await open([tiles('Ground', floor), objects('Bodies', box(0, 48, 64, 16), box(64, 48, 64, 16))]);
    expect([picture(level), level.entities]).toEqual([floored, []]);
  });

  test('are terrain if they lie on the grid of a layer with no name of its own', async () => {
    const ledges = [0, 48, 96].map((x) => box(x, 0, 16, 16));
    expect(picture(await open([tiles('Ground', floor), objects('Object Layer 1', ...ledges), ends]))).toMatch(
      /^#\.\.#\.\.#\./,
    );
  });

  test('stay entities if they enclose things, and are reported if nothing tells', async () => {
    const level = await open([
      tiles('Ground', floor),
      objects('Rooms', box(0, 0, 64, 64)),
      objects('Cues', box(70, 3, 20, 9)),
      ends,
    ]);
    expect([picture(level), level.entities.length]).toEqual([floored, 3]);
    expect(level.source.warnings).toEqual([expect.stringMatching(/"Cues": Its unmarked shapes are kept as entities/)]);
  });
});

describe('with no spawn marked', () => {
  const slimes = [64, 80].map((x) => box(x, 32, 16, 16, { type: 'Slime' }));
  const among = (...others) => open([tiles('Ground', floor), objects('Things', ...slimes, ...others)]);

  test('the only one of its kind that stands on the ground is taken for the player', async () => {
    const level = await among(box(0, 32, 16, 16, { type: 'Chest' }), box(96, 32, 16, 16, { type: 'Pip' }));
    expect(level).toMatchObject({ spawn: { x: 104, y: 48 }, spawnGuessed: true });
    expect(level.source.guesses.at(-1).reason).toContain('class:Pip');
  });

  test('a name that says where the hero starts is the spawn', async () => {
    const level = await among(point('PipStart', 112, 48), box(0, 32, 16, 16, { type: 'Owl' }));
    expect([level.spawn, level.spawnGuessed, level.entities.length]).toEqual([{ x: 112, y: 48 }, undefined, 3]);
  });

  test('the guessed spawn keeps clear of the goal', async () => {
    const level = await open([tiles('Ground', floor), objects('Things', box(32, 16, 16, 32, { type: 'Goal' }))]);
    expect(level.spawn).toEqual({ x: 72, y: 48 });
  });
});

describe('a harmful word in a longer name', () => {
  const withTile = (tile, ...more) =>
    open([tiles('Ground', '........|........|........|22211111'), ...more], { tiles: [{}, tile] });

  test.each([
    [{ type: 'lava_rock' }, '#'],
    [{ type: 'NoSpikes' }, '#'],
    [{ type: 'trap_door' }, '#'],
    [{ properties: [property('killScore', 'int', 50)] }, '#'],
    [{ type: 'LavaPit' }, '^'],
    [{ type: 'boiling_lava' }, '^'],
    [{ type: 'killing_floor' }, '^'],
    [{ properties: [property('killsPlayer', 'bool', true)] }, '^'],
  ])('%j gives %s', async (tile, pixel) => expect(picture(await withTile(tile))).toContain(`|${pixel.repeat(3)}#####`));

  test('is harmless if the player starts on it', async () => {
    const level = await withTile({ type: 'cooled_lava' }, ends);
    expect(picture(level)).toBe(floored);
    expect(level.source.warnings[0]).toMatch(/"cooled_lava".*map class:cooled_lava to hazard/);
  });
});

test.each([
  ['Enemy', 'canClimb'],
  ['Zombie', 'canClimb'],
  ['Zombie', 'canDie'],
  ['Coin', 'canHurt'],
])('a %s that %s is still an entity', async (type, skill) => {
  const thing = box(64, 32, 16, 16, { type, properties: [property(skill, 'bool', true)] });
  const level = await open([tiles('Ground', floor), objects('Things', thing), ends]);
  expect([picture(level), level.entities.length]).toEqual([floored, 2]);
});

test('tiles with collision shapes that nothing makes solid are reported', async () => {
  const shaped = { objectgroup: { objects: [box(0, 0, 8, 8)] } };
  const level = await open([tiles('Ground', floor), tiles('Props', '2.......|........|........|........')], {
    tiles: [{}, shaped],
  });
  expect(level.source.warnings).toEqual([
    expect.stringMatching(/layer "Props": Some of its tiles have collision shapes/),
  ]);
});
