import { describe, expect, test } from 'vitest';
import { cameraView, fitView, followCamera, startCamera } from './index.js';

const view = { width: 320, height: 180 };
const bounds = { x: 0, y: 0, width: 100 * 16, height: 23 * 16 };
const at = (x, y, more = {}) => ({ position: { x, y }, facing: 1, grounded: true, ...more });

function follow(camera, target, rules, ticks = 1) {
  for (let tick = 0; tick < ticks; tick++) camera = followCamera(camera, target, rules);
  return camera;
}

describe.each(['band', 'lookAhead'])('limits in %s mode', (mode) => {
  test('over 100 × 23 tiles the centre stays between x = 160 and x = 1440', () => {
    const rules = { mode, view, bounds };
    const camera = startCamera(at(8, 360), rules);
    expect(camera).toMatchObject({ x: 160, y: 278 });
    expect(follow(camera, at(1595, -500), rules)).toMatchObject({ x: 1440, y: 90 });
  });

  test('they move with the origin of the map', () => {
    const rules = { mode, view, bounds: { ...bounds, x: -160, y: 320 } };
    expect(startCamera(at(-150, 0), rules)).toMatchObject({ x: 0, y: 410 });
    expect(startCamera(at(9000, 9000), rules)).toMatchObject({ x: 1280, y: 598 });
  });

  test('a map smaller than the view is centred', () => {
    const rules = { mode, view, bounds: { x: 32, y: 16, width: 160, height: 96 } };
    expect(follow(startCamera(at(40, 100), rules), at(190, 20), rules)).toMatchObject({ x: 112, y: 64 });
  });
});

describe('band mode', () => {
  const rules = { view, bounds, band: 60 };
  const camera = startCamera(at(400, 200), rules);

  test('follows sideways at once', () => {
    expect(follow(camera, at(407.5, 200), rules)).toMatchObject({ x: 407.5, previous: { x: 400, y: 200 } });
  });

  test('follows vertically only outside the band', () => {
    expect([170, 169, 230, 231].map((y) => follow(camera, at(400, y), rules).y)).toEqual([200, 199, 200, 201]);
  });
});

describe('lookAhead mode', () => {
  const rules = { mode: 'lookAhead', view, bounds, band: 60, lead: 32 };
  const camera = startCamera(at(400, 200), rules);
  const inAir = (y) => at(400, y, { grounded: false });

  test('leads in the facing direction, and swings round without a jolt', () => {
    const turned = at(400, 200, { facing: -1 });
    expect(camera.x).toBe(432);
    expect(follow(camera, turned, rules).x).toBeGreaterThan(425);
    expect(follow(camera, turned, rules, 60).x).toBe(368);
  });

  test('holds its height during a jump, then settles on higher ground', () => {
    expect(follow(camera, inAir(146), rules, 30).y).toBe(170);
    expect(follow(camera, at(400, 152), rules).y).toBeGreaterThan(165);
    expect(follow(camera, at(400, 152), rules, 60).y).toBe(122);
  });

  test('follows at once when the target falls below the band', () => {
    expect(follow(camera, inAir(217), rules).y).toBe(187);
  });

  test('keeps a target in view that rises further than any jump', () => {
    expect(follow(camera, inAir(60), rules).y).toBe(105);
  });

  test('goes on the same after a trip through JSON', () => {
    const turned = at(390, 180, { facing: -1 });
    const moving = follow(camera, turned, rules, 5);
    expect(follow(JSON.parse(JSON.stringify(moving)), turned, rules, 5)).toEqual(follow(moving, turned, rules, 5));
  });
});

test.each([
  [1280, 720, { scale: 4, x: 0, y: 0, width: 1280, height: 720 }],
  [1920, 1080, { scale: 6, x: 0, y: 0, width: 1920, height: 1080 }],
  [1279, 721, { scale: 3, x: 159, y: 90, width: 960, height: 540 }],
  [300, 300, { scale: 0.5, x: 70, y: 105, width: 160, height: 90 }],
])('a screen of %i × %i gets pixels of one size', (width, height, fit) => {
  expect(fitView(view, { width, height })).toEqual(fit);
});

test('the view lies between two ticks, on a whole device pixel', () => {
  const camera = { x: 201.3, y: 100, previous: { x: 200, y: 100 } };
  expect(cameraView(camera, view, 0.5, 4)).toEqual({ x: 40.75, y: 10, ...view });
  expect(cameraView(camera, view, 0.5).x).toBe(41);
});

test('bad rules and targets are refused by name', () => {
  expect(() => startCamera(at(0, 0), { view, bounds, mode: 'chase' })).toThrow('camera.mode is "chase"');
  expect(() => startCamera(at(0, 0), { view, bounds, lag: 1 })).toThrow('camera.lag');
  expect(() => startCamera(at(Number.NaN, 0), { view, bounds })).toThrow('target.position.x is NaN');
});
