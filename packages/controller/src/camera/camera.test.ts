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

describe('several targets', () => {
  const rules = { view, bounds: { x: 0, y: 0, width: 4000, height: 2000 } };
  const holds = (box, { position: { x, y } }, room = 0) =>
    x >= box.x + room && x <= box.x + box.width - room && y >= box.y + room && y <= box.y + box.height - room;

  test('near ones are centred, with no zoom', () => {
    expect(startCamera([at(500, 500), at(600, 540)], rules)).toMatchObject({ x: 550, y: 520, zoom: 1 });
  });

  test('all stay in view as they part and meet, with no leap, and the zoom comes back to 1', () => {
    let camera = startCamera([at(900, 500), at(900, 500)], rules);
    let widest = 0;
    for (let tick = 0; tick < 400; tick++) {
      const gap = Math.max(0, 260 - Math.abs(tick - 130) * 2);
      const targets = [at(900 - gap, 500), at(900 + gap, 500 - gap / 2, { grounded: false })];
      const next = followCamera(camera, targets, rules);
      for (const alpha of [0, 0.5, 1]) {
        expect(targets.every((it) => holds(cameraView(next, view, alpha), it, 30))).toBe(true);
      }
      expect(Math.hypot(next.x - camera.x, next.y - camera.y)).toBeLessThan(4);
      camera = next;
      widest = Math.max(widest, cameraView(camera, view).width);
    }
    expect([widest, camera.zoom]).toEqual([expect.closeTo(592), 1]);
  });

  test.each([0.5, 1])('too far apart for a minZoom of %f, the first stays in view', (minZoom) => {
    const targets = [at(2000, 900), at(100, 100)];
    const camera = follow(startCamera(targets, { ...rules, minZoom }), targets, { ...rules, minZoom }, 100);
    expect(camera.zoom).toBe(minZoom);
    expect(holds(cameraView(camera, view), targets[0], 36)).toBe(true);
  });

  test('the zoomed view stays in the bounds, and a jump does not move it', () => {
    const camera = startCamera([at(8, 1990), at(500, 1990)], rules);
    const box = cameraView(camera, view);
    expect([box.x, Math.round(box.y + box.height)]).toEqual([0, 2000]);
    const level = startCamera([at(500, 500), at(600, 500)], rules);
    expect(follow(level, [at(500, 450, { grounded: false }), at(600, 500)], rules, 30).y).toBe(level.y);
  });

  test('an empty list and a bad target are refused', () => {
    expect(() => startCamera([], rules)).toThrow('at least one');
    expect(() => startCamera([at(0, 0), at(Number.NaN, 0)], rules)).toThrow('targets[1].position.x');
  });
});

describe('rooms', () => {
  const first = { x: 320, y: 0, width: 320, height: 180 };
  const second = { x: 640, y: -180, width: 640, height: 360 };
  const rulesAt = (x, more) => ({ view, bounds: x < 640 ? first : second, glideTime: 0.5, ...more });

  /** The camera on each tick of a walk. It goes through JSON, as in a snapshot. */
  function walk(places, more = {}, targetAt = (x) => at(x, 160)) {
    let camera = startCamera(targetAt(places[0]), rulesAt(places[0], more));
    return places.map(
      (x) => (camera = followCamera(JSON.parse(JSON.stringify(camera)), targetAt(x), rulesAt(x, more))),
    );
  }
  const across = Array.from({ length: 60 }, (_, tick) => 620 + tick * 2);
  const strides = (cameras) => cameras.map(({ x, previous }) => x - previous.x);

  test.each(['band', 'lookAhead'])(
    'in %s mode it glides into the next in glideTime, with the target in view',
    (mode) => {
      const cameras = walk(across, { mode });
      expect([cameras[9].x, cameras[39].x]).toEqual([480, 800]);
      expect(cameras.filter(({ glide }) => glide)).toHaveLength(29);
      expect(strides(cameras.slice(10, 40)).every((stride) => stride > 0 && stride < 22)).toBe(true);
      expect(cameras.every(({ x }, tick) => Math.abs(x - across[tick]) <= 160)).toBe(true);
    },
  );

  test('with no glideTime it cuts', () => {
    expect(Math.max(...strides(walk(across, { glideTime: undefined })))).toBe(320);
  });

  test('turning back half way glides home from where the view is', () => {
    const cameras = walk([638, ...Array(10).fill(642), ...Array(30).fill(638)]);
    expect(Math.max(...strides(cameras).map(Math.abs))).toBeLessThan(22);
    expect(cameras.at(-1)).toMatchObject({ x: 480, y: 90 });
  });

  test('a group zooms out gently when the next room lets it', () => {
    const zooms = walk(across, {}, (x) => [at(x, 160), at(x + 500, 160)]).map(({ zoom }) => zoom);
    expect([zooms[9], zooms[39]]).toEqual([1, 320 / 572]);
    expect(Math.max(...zooms.slice(1).map((zoom, tick) => zooms[tick] - zoom))).toBeLessThan(0.03);
  });
});

describe.each(['band', 'lookAhead'])('gravity in %s mode', (mode) => {
  const wide = { x: -2000, y: -2000, width: 4000, height: 4000 };
  const tall = { width: view.height, height: view.width };

  test.each([
    ['up', view, ({ x, y }) => ({ x, y: 0 - y })],
    ['right', tall, ({ x, y }) => ({ x: y, y: x })],
    ['left', tall, ({ x, y }) => ({ x: 0 - y, y: x })],
  ])('a run, a jump and a fall with gravity %s are followed as with gravity down', (gravityDirection, seen, turn) => {
    const [rules, turnedRules] = [view, seen].map((view) => ({ mode, view, bounds: wide }));
    const turned = (target) => ({ ...target, position: turn(target.position), gravityDirection });
    let camera = startCamera(at(0, 0), rules);
    let other = startCamera(turned(at(0, 0)), turnedRules);
    for (let tick = 0; tick < 120; tick++) {
      const y = tick < 80 ? (tick * (tick - 50)) / 8 : 300;
      const target = at(-tick, y, { facing: -1, grounded: tick >= 80 });
      camera = followCamera(camera, target, rules);
      other = followCamera(other, turned(target), turnedRules);
      expect(other).toMatchObject(turn(camera));
    }
  });

  test.each(['up', 'left', 'right'])('a turn to %s makes no leap', (gravityDirection) => {
    const rules = { mode, view, bounds: wide };
    let camera = followCamera(startCamera(at(0, 0), rules), at(0, -28, { grounded: false }), rules);
    const target = at(0, -28, { gravityDirection });
    for (let tick = 0; tick < 200; tick++) {
      camera = followCamera(camera, target, rules);
      expect(Math.hypot(camera.x - camera.previous.x, camera.y - camera.previous.y)).toBeLessThan(6);
    }
    const along = gravityDirection === 'up' ? 'x' : 'y';
    expect(camera[along]).toBe(startCamera(target, rules)[along]);
  });
});
