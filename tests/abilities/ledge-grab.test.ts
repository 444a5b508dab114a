import { scaleTuning } from '@surefoot/controller';
import { doubleJump, ledgeGrab, wallJump } from '@surefoot/controller/abilities';
import { expect, test } from 'vitest';
import { times } from './stage.js';
import { down, jump, left, right, statesOf, twins, up } from './twins.js';

/** The lip is at (48, 96). */
const cliff = (top = '...', ledge = '###', above = '...') =>
  [`..P${above}`, ...times(4, `...${above}`), `...${top}`, `...${ledge}`, ...times(3, '......'), '######'].join('\n');
const wall = (top: string) => cliff(top, '###', '###');

function hanging(level = cliff(), abilities = [ledgeGrab], options = {}) {
  const scene = twins(level, abilities, { at: { x: 43, y: 102 }, ...options });
  scene.until('hang', right);
  return scene;
}

test.each([20, 330, 1000, 4000])('falling past at %i px/s, it hangs at the same height', (maxFallSpeed) => {
  // The wall goes on over a notch, so that pushing cannot land it on top.
  for (const y of [26, 27.3, 32.9, 41.5]) {
    const { until, run, heard } = twins(wall('---'), [ledgeGrab], {
      at: { x: 42, y },
      tuning: { maxFallSpeed, gravity: 40 * maxFallSpeed },
    });
    until('hang', right);
    expect(run(20, right).at(-1)).toMatchObject({ state: 'hang', x: 43, y: 110, vx: 0, vy: 0 });
    expect(heard('grabbedLedge').map(({ position }) => position)).toEqual([{ x: 48, y: 96 }]);
  }
});

test.each([
  ['a flat wall', wall('###'), right],
  ['a plank', cliff('...', '==='), right],
  ['the low end of a slope', cliff('...', '/##'), right],
  ['the high end of a slope', cliff('...', '\\..'), right],
  ['a wall with a slope on it', cliff('ab#'), right],
  ['a ledge, without pushing', cliff(), {}],
  ['a ledge, with down held', cliff(), { ...right, ...down }],
])('it does not catch %s', (_, level, input) => {
  const { run } = twins(level, [ledgeGrab], { at: { x: 43, y: 97 } });
  expect(statesOf(run(90, input))).not.toContain('hang');
});

test('it does not hang from a step one tile high', () => {
  const { run } = twins('.P..\n....\n..##\n####', [ledgeGrab], { at: { x: 27, y: 40 } });
  expect(statesOf(run(30, right))).toEqual(['fall', 'idle']);
});

test.each([30, 60, 240])('up mantles in the same time at %i ticks a second', (tickRate) => {
  const { until, run } = hanging(cliff(), [ledgeGrab], { tickRate });
  expect(until('idle', up).length / tickRate).toBeCloseTo(0.22, 1);
  expect(run(10, up).at(-1)).toMatchObject({ state: 'idle', x: 51, y: 96 });
});

test('it works at 64 px tiles', () => {
  const tuning = scaleTuning({}, { from: 16, to: 64, abilities: [ledgeGrab] });
  const { until } = hanging(cliff(), [ledgeGrab], { tileSize: 64, tuning, at: { x: 170, y: 400 } });
  expect(until('idle', up).at(-1).y).toBe(384);
});

test.each([
  ['no room', cliff('---')],
  ['spikes', cliff('^^^')],
])('with %s on top, it hangs and does not climb', (_, level) => {
  const { run } = hanging(level);
  expect(statesOf(run(40, up))).toEqual(['hang']);
});

test('down lets go, and the ledge is not caught again', () => {
  const { step, until } = hanging();
  step({ ...down, ...right });
  expect(statesOf(until('idle', right))).not.toContain('hang');
});

test.each([
  ['on to the ledge', right, 96],
  ['away', left, 160],
])('jump goes %s, and spends no other jump', (_, way, y) => {
  const { until, heard } = hanging(cliff(), [doubleJump, wallJump, ledgeGrab]);
  expect(until(({ grounded }) => grounded, { ...way, ...jump }).at(-1).y).toBe(y);
  expect(heard('jumped').map(({ kind }) => kind)).toEqual(['ledge']);
});

test.each([
  ['an impulse', (hero, way) => hero.impulse({ x: -80 * way, y: 0 })],
  ['a teleport', (hero, way) => hero.teleport({ x: 16 * way, y: 64 })],
  ['losing the tile', (hero, way) => hero.world.setTile(way > 0 ? 3 : 2, 6, null)],
])('%s ends a hang and a mantle', (_, call) => {
  for (const ticks of [0, 3]) {
    const { run, both, step } = hanging();
    run(ticks, up);
    both(call);
    expect(step().state).toBe('fall');
  }
});

const withPlatform = (words: string) =>
  `[map]\n${['#P........#', ...times(9, '#.........#'), '###########'].join('\n')}\n[entities]\nplatform 3,5 2x1 ${words}`;

test.each(['2,0', '-1,-2', '1,2', '0,-3'])(
  'it hangs from a platform that moves by %s, and mantles on to it',
  (move) => {
    const { hero, step, until } = hanging(withPlatform(`move=${move} speed=37`), [ledgeGrab], { at: { x: 43, y: 91 } });
    const [platform] = hero.world.platforms;
    for (let tick = 0; tick < (move.startsWith('-') ? 10 : 25); tick++) {
      const { state, x, y } = step();
      expect([state, platform.x - x, y - platform.y]).toEqual(['hang', 5, 14]);
    }
    const { x, y } = until('idle', up).at(-1);
    expect([x - platform.x, y - platform.y]).toEqual([3, 0]);
  },
);

test.each([
  ['behind it', withPlatform('move=-2,0 speed=40')],
  ['that the platform passes through', `${withPlatform('move=4,0 speed=40')}\nblock 5,3 1x5`],
])('carried at a wall %s, it lets go and lives', (_, level) => {
  const { until } = hanging(level, [ledgeGrab], { at: { x: 43, y: 91 } });
  const frames = until('idle');
  expect([statesOf(frames), frames.at(-1).x === 43]).toEqual([['hang', 'fall', 'idle'], false]);
});
