import { createCharacter, createWorld, ledgeAhead, queryBox, raycast } from '@surefoot/controller';
import { parseAscii } from '@surefoot/levels';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const worldOf = (...rows: string[]) => createWorld(parseAscii(rows.join('\n')));
const at = (x: number, y: number) => ({ x, y });
const near = (x: number, y: number) => ({ x: expect.closeTo(x), y: expect.closeTo(y) });
const { SQRT1_2: half } = Math;

describe('raycast', () => {
  const room = worldOf('#####', '#...#', '#.P.#', '#####');

  test.each([
    [at(40, 99), at(40, 48), at(0, -1), 18],
    [at(40, -99), at(40, 16), at(0, 1), 14],
    [at(999, 30), at(64, 30), at(-1, 0), 24],
    [at(-999, 30), at(16, 30), at(1, 0), 24],
    [at(88, 50), at(64, 40), at(-1, 0), 26],
  ])('towards %o stops at %o', (to, point, normal, distance) => {
    expect(raycast(room, at(40, 30), to)).toEqual({ point, normal, distance, oneWay: false });
  });

  test('reaches its end and no further', () => {
    expect(raycast(room, at(40, 30), at(40, 48))?.distance).toBe(18);
    expect(raycast(room, at(40, 30), at(40, 47.9))).toBeUndefined();
    expect(raycast(room, at(40, 30), at(40, 30))).toBeUndefined();
  });

  test('from a floor, it skims along, leaves, or hits at once', () => {
    expect(raycast(room, at(40, 48), at(99, 48))?.point).toEqual(at(64, 48));
    expect(raycast(room, at(40, 48), at(40, 0))?.point).toEqual(at(40, 16));
    expect(raycast(room, at(32, 48), at(50, 60))).toMatchObject({ distance: 0, normal: at(0, -1) });
    expect(raycast(room, at(64, 32), at(70, 40))).toMatchObject({ distance: 0, normal: at(-1, 0) });
  });

  test.each([at(8.5, 8.5), at(8, 16)])('from inside a solid, at %o, it has no normal', (from) => {
    expect(raycast(room, from, at(40, 30))).toMatchObject({ point: from, distance: 0, normal: at(0, 0) });
  });

  test.each([
    ['/', at(24.5, 0), at(24.5, 40), near(-half, -half)],
    ['/', at(1, 24.5), at(47, 24.5), near(-half, -half)],
    ['/', at(47, 24.5), at(1, 24.5), at(1, 0)],
    ['\\', at(24.5, 0), at(24.5, 40), near(half, -half)],
    ['a', at(24.5, 0), at(24.5, 40), near(-0.447, -0.894)],
    ['r', at(24.5, 40), at(24.5, 0), near(half, half)],
    ['7', at(24.5, 40), at(24.5, 0), near(-half, half)],
  ])('on %s from %o, the normal is that of the surface', (tile, from, to, normal) => {
    expect(raycast(worldOf('P..', `.${tile}.`, '...'), from, to)?.normal).toEqual(normal);
  });

  test('one-way ground stops it only from above, and only if asked', () => {
    const world = worldOf('P..', '.=.', '...');
    expect(raycast(world, at(24, 0), at(24, 40))).toMatchObject({ point: at(24, 16), oneWay: true });
    expect(raycast(world, at(24, 0), at(24, 40), { oneWay: false })).toBeUndefined();
    expect(raycast(world, at(24, 40), at(24, 0))).toBeUndefined();
    expect(raycast(world, at(1, 18), at(40, 19))).toBeUndefined();
  });

  test('does not slip between diagonal neighbours', () => {
    expect(raycast(worldOf('P#', '#.'), at(8, 8), at(24, 24))?.point).toEqual(at(16, 16));
  });

  test('follows a moving platform and changed tiles', () => {
    const world = worldOf('P..', '...', '...', '###');
    const lift = world.addPlatform({
      x: 16,
      y: 16,
      width: 16,
      height: 4,
      path: [at(16, 40)],
      surface: { friction: 0.5 },
    });
    const down = () => raycast(world, at(24, 0), at(24, 60));
    expect(down()?.distance).toBe(16);
    world.step();
    expect(down()).toMatchObject({ distance: 17, surface: { friction: 0.5 } });
    expect(down()?.platform).toBe(lift);
    lift.remove();
    expect(down()?.distance).toBe(48);
    world.setTile(1, 3, null);
    expect(down()).toBeUndefined();
  });

  test('nothing solid lies before a hit, and something right after it', () => {
    const world = worldOf('#r..7#', '#.(..#', '#P..s#', '#/ab##', '######');
    const point = fc.record({ x: fc.integer({ min: 1, max: 670 }), y: fc.integer({ min: 1, max: 550 }) });
    const property = fc.property(point, point, (a, b) => {
      const [from, to] = [at(a.x / 7 + 0.013, a.y / 7 + 0.029), at(b.x / 7 + 0.047, b.y / 7 + 0.003)];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const solidAt = (far: number) => {
        const place = at(from.x + ((to.x - from.x) * far) / length, from.y + ((to.y - from.y) * far) / length);
        return queryBox(world, { ...place, width: 1e-9, height: 1e-9 }).solid;
      };
      const hit = raycast(world, from, to);
      for (let far = 0; far < (hit?.distance ?? length) - 1e-6; far += 0.5) expect(solidAt(far)).toBe(false);
      if (hit) expect(solidAt(hit.distance + 1e-6)).toBe(true);
    });
    fc.assert(property, { numRuns: 200, seed: 1 });
  });

  test('bad input is named', () => {
    expect(() => raycast(room, at(0, Number.NaN), at(0, 0))).toThrow('from.y is NaN');
    expect(() => raycast({}, at(0, 0), at(0, 0))).toThrow('a world from createWorld');
  });
});

describe('queryBox', () => {
  const nothing = { solid: false, oneWay: false, hazard: false, tags: [], platforms: [], zones: [] };

  test.each([
    [{ x: 0, y: 0, width: 16, height: 16 }, {}],
    [{ x: 0, y: 0, width: 16, height: 16.5 }, { solid: true }],
    [{ x: 16, y: 0, width: 6, height: 6 }, {}],
    [{ x: 32, y: 0, width: 16, height: 9 }, {}],
    [{ x: 32, y: 0, width: 16, height: 10 }, { hazard: true }],
    [
      { x: 48, y: 0, width: 16, height: 16 },
      { oneWay: true, tags: ['ladder'] },
    ],
    [{ x: 8.5, y: 20, width: 0, height: 4 }, {}],
  ])('%o holds %o', (box, found) => {
    expect(queryBox(worldOf('P/^H', '####'), box)).toEqual({ ...nothing, ...found });
  });

  test('lists each platform and zone once', () => {
    const world = worldOf(`P${'.'.repeat(60)}`);
    const span = { x: 0, y: 4, width: 900, height: 4 };
    const [zone, platform] = [world.addZone({ ...span, tag: 'water' }), world.addPlatform({ ...span, oneWay: true })];
    const found = queryBox(world, world.bounds);
    expect([found.zones.map(({ id }) => id), found.platforms.map(({ id }) => id)]).toEqual([[zone.id], [platform.id]]);
    expect(found).toMatchObject({ solid: false, oneWay: true, tags: ['water'] });
  });
});

describe('ledgeAhead', () => {
  function walkToLedge(rows: string[], moveX: number, options = {}) {
    const level = parseAscii(rows.join('\n'));
    const hero = createCharacter({
      world: createWorld(level),
      position: level.spawn,
      facing: moveX,
      tuning: { runSpeed: 60 },
    });
    for (let tick = 0; tick < 200; tick++) {
      if (ledgeAhead(hero, options)) return hero.position.x + 5 * moveX;
      hero.step({ moveX });
    }
    return undefined;
  }

  test.each([
    ['a drop', ['P...', '##..'], 1, 32],
    ['a drop to the left', ['...P', '..##'], -1, 32],
    ["a plank's end", ['P...', '==..'], 1, 32],
    ['a step of one tile', ['P...', '##..', '####'], 1, 32],
    ['the far side of a hill', ['P/#\\abBA..', '#########.'], 1, 144],
    ['a steep slope', ['P....', '##T..', '##S..', '#####'], 1, 32],
    ['no wall', ['P.#.', '###.'], 1, undefined],
  ])('finds %s', (_, rows, moveX, toes) => {
    const found = walkToLedge(rows, moveX);
    expect(found && Math.round(found / 2) * 2).toBe(toes);
  });

  test('looks as far and as deep as it is told', () => {
    expect(walkToLedge(['P...', '##..'], 1, { distance: 11 })).toBeCloseTo(22, -0.3);
    expect(walkToLedge(['P...', '##..', '####'], 1, { drop: 16 })).toBeUndefined();
  });
});
