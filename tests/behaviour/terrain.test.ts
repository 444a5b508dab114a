import { createCharacter, createWorld, levelFromGrid, presets, shapesFromImage, tileShape } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, left, rig, right, runtimes } from './rig.js';

describe.each(runtimes)('planks, %s', (runtime) => {
  const planks = `.......\n.......\n====...\n.......\n.......\n.P.....\n#######`;

  test('it jumps up through a row 64 px above, lands exactly on it, and walks off its end', () => {
    const { until, heard } = rig(runtime, planks);
    expect(until(({ grounded }) => grounded, jump).at(-1).y).toBe(32);
    expect(heard('bumped')).toEqual([]);
    expect(until(({ grounded }) => !grounded, right).at(-1).x).toBeGreaterThanOrEqual(69);
    expect(until(({ grounded }) => grounded).at(-1).y).toBe(96);
  });

  test.each([
    ['a plank', '='],
    ['a one-way slope', '{'],
    ['a one-way platform', '1'],
  ])('down with jump drops through %s, and only that one', (_, cell) => {
    const map = `[legend]\n1 = platform 1x0.5 oneWay\n[map]\n.P.\n.${cell}.\n...\n===\n...\n###`;
    const { run, heard } = rig(runtime, map);
    expect(run(20, { moveY: 1 }).at(-1).grounded).toBe(true);
    expect(run(60, { moveY: 1, jump: true }).at(-1).y).toBe(48);
    expect([heard('dropped').length, heard('jumped').length]).toEqual([1, 0]);
  });

  test('down with jump is a jump where any of the ground is solid', () => {
    const { step } = rig(runtime, '...\n.P.\n.=#', { position: { x: 30, y: 32 } });
    expect(step({ moveY: 1, jump: true }).vy).toBe(-400);
  });
});

describe.each(runtimes)('hazards and edges, %s', (runtime) => {
  const spikes = '.P....^.........\n################';

  // The spikes span x = 98 to 110 and rise to y = 9. The hurt box lies 1 px inside the body.
  test.each([
    [94, 16, 'idle'],
    [95, 16, 'dead'],
    [113, 16, 'dead'],
    [114, 16, 'idle'],
    [104, 10, 'fall'],
    [104, 11, 'dead'],
  ])('feet at (%d, %d) by spikes end in %s', (x, y, state) => {
    expect(rig(runtime, spikes, { position: { x, y } }).step().state).toBe(state);
  });

  test('no speed skips over spikes', () => {
    for (let runSpeed = 3000; runSpeed < 13_000; runSpeed += 997) {
      const { run, heard } = rig(runtime, spikes, { tuning: { runSpeed, acceleration: 1e9 } });
      run(10, right);
      expect(heard('died')).toMatchObject([{ cause: 'spikes' }]);
    }
  });

  test.each([60, 6000])('a hazard that moves at %d px/s kills a character that stands still', (speed) => {
    const { run, heard } = rig(runtime, field(`hazard 5,9 4x16px move=-20,0 speed=${speed} cause=saw`));
    run(speed > 60 ? 2 : 60);
    expect(heard('died')).toMatchObject([{ cause: 'saw' }]);
  });

  test('a hazard set to hurt only signals, is not solid, and does nothing once the host has answered', () => {
    const map = `[legend]\n^ = spikes hurt\n[map]\n${spikes}`;
    const unanswered = rig(runtime, map);
    expect(unanswered.run(50, right).at(-1)).toMatchObject({ state: 'run', vx: 200 });
    expect(unanswered.heard('hurt').length).toBeGreaterThan(1);
    const { hero, run, heard } = rig(runtime, map);
    hero.on('hurt', () => hero.knockback({ x: 0, y: 0 }));
    run(70, right);
    expect(heard('hurt')).toEqual([{ type: 'hurt', cause: 'spikes' }]);
  });

  test('two hazards in one tick, or a kill while dead, are one death', () => {
    const { run, hero, heard } = rig(runtime, field('hazard 2,9 cause=lava\nhazard 2,9 cause=acid'));
    run(5);
    hero.kill('again');
    expect(heard('died')).toHaveLength(1);
  });

  test('the sides are walls at any height, and the top is open', () => {
    const { hero, run } = rig(runtime, '.P.\n###');
    hero.impulse({ x: 0, y: -1500 });
    const { x, y, contacts } = run(40, left).at(-1);
    expect([x, contacts.left, y < -700]).toEqual([5, true, true]);
    expect(run(40, right).at(-1).x).toBe(43);
  });

  test('opened sides let it out, and it dies 48 px below the map', () => {
    const { until, world, heard } = rig(runtime, 'openSides: true\n[map]\n.P.\n###');
    const [last, dead] = until(({ state }) => state === 'dead', left).slice(-2);
    expect([world.killLine, last.y <= 80, dead.y > 80, dead.x < -5]).toEqual([80, true, true, true]);
    expect(heard('died')).toMatchObject([{ cause: 'fell' }]);
  });

  test('nothing out of bounds throws', () => {
    const { hero, run, world } = rig(runtime, 'openSides: true\n[map]\n.P.\n###');
    hero.teleport({ x: -16e6, y: -16e6 });
    hero.impulse({ x: -1e6, y: -1e6 });
    expect(run(3).at(-1).state).toBe('jump');
    hero.teleport({ x: 16e6, y: 16e6 });
    expect(run(3).at(-1).state).toBe('dead');
    expect([world.shapeAt(-1, 900), world.setTile(3, 0, tileShape('solid'))]).toEqual([null, false]);
  });

  test('a map of 1024 × 128 tiles is ordinary, and so is the top speed', () => {
    const rows = Array.from({ length: 128 }, (_, row) => Array(1024).fill(+(row === 127)));
    rows[126][1000] = 1;
    const level = levelFromGrid(rows, { spawn: { x: 8, y: 2032 } });
    const tuning = { ...presets.starter, runSpeed: 1e6, acceleration: 1e12 };
    const hero = createCharacter({ world: createWorld(level), position: level.spawn, tuning, runtime });
    hero.step(right);
    expect(hero.position).toEqual({ x: 15_995, y: 2032 });
  });

  test('art is not collision', () => {
    const { run } = rig(runtime, '[map]\n.P......\n########\n[background]\n...##...\n........');
    expect(run(60, right).at(-1).x).toBe(123);
  });

  test('shapes read from an image are solid in one colour and one-way in another', () => {
    // Two cells: a red 26° ramp, and a green strip at the top.
    const data = new Uint8ClampedArray(32 * 16 * 4);
    for (let i = 0; i < 32 * 16; i++) {
      const [x, y] = [i % 32, Math.floor(i / 32)];
      if (x < 16 ? y >= 15 - (x >> 1) : y < 3) data.set(x < 16 ? [255, 0, 0, 255] : [0, 255, 0, 255], 4 * i);
    }
    const [ramp, strip] = shapesFromImage(
      { width: 32, height: 16, data },
      { tileSize: 16, solid: '#ff0000', oneWay: '#00ff00' },
    );
    const { world, until, run } = rig(runtime, '....\n....\n....\nP...\n####');
    world.setTile(3, 3, ramp);
    world.setTile(3, 1, strip);
    const climb = run(40, right);
    expect([climb.every(({ grounded }) => grounded), climb.at(-1).x, climb.at(-1).y]).toEqual([true, 59, 56]);
    expect(until(({ grounded }) => grounded, jump).at(-1).y).toBe(16);
  });
});

test.each(runtimes)('the exact position never reaches into the corner of a block, %s', (runtime) => {
  const overlaps = [];
  for (let wait = 0; wait < 40; wait++) {
    const { run, hero } = rig(runtime, '......\n......\n.P..##\n######', { tuning: presets.snappy });
    hero.teleport({ x: 24 + (wait % 4) / 4, y: 48 });
    const frames = [...run(wait >> 2, right), ...run(1, { ...right, ...jump }), ...run(40, right)];
    overlaps.push(...frames.filter(({ x, y }) => x + 5 > 64 && y > 32));
  }
  expect(overlaps).toEqual([]);
});
