import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { bindCamera, bindCharacter, bindEntities, bindPlatform, platformFromNode } from '@surefoot/babylon';
import { MapBatches, MapLinks, MapPainter } from '@surefoot/babylon/pixels';
import { platformOutline } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';
import { expect, test, vi } from 'vitest';
import { rig, units } from './rig.js';

const lines = (text: string): string => text.replaceAll('|', '\n');
const room = (name: string, column: number, floor: string, things = '') =>
  parseAscii(
    lines(
      `name: ${name}|place: ${column},0|[map]|${`${'.'.repeat(16)}|`.repeat(6)}${floor.padEnd(16, '.')}|${'#'.repeat(16)}|[entities]|${things}`,
    ),
  );

function play(levels, more = {}) {
  const stage = rig();
  const game = createGame({ ...gameOptionsFor(levels), ...more });
  const input = { moveX: 0 };
  const binding = bindCharacter(new TransformNode('hero', stage.scene), game, { units, input: () => input });
  return { ...stage, game, input, binding };
}

const near = ({ x, y }) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });

test.each([false, true])('a node turns with its platform (under a mirroring parent: %s)', (mirrored) => {
  const { game, binding, box, frames, scene } = play(room('A', 0, '.P', 'platform 6,2 4x0.5 angle=10 spin=4'));
  const [bar, node] = [game.world.platforms[0], box('bar', 0, 0, 2, 0.25)];
  if (mirrored) node.parent = Object.assign(new TransformNode('root', scene), { scaling: new Vector3(1, 1, -1) });
  bindPlatform(node, binding, bar);
  frames(21);
  frames(1, 1000 / 120);
  const angle = bar.previousAngle + (bar.angle - bar.previousAngle) * binding.loop.alpha;
  expect([angle > 35, angle < bar.angle]).toEqual([true, true]);
  const { x, y, width, height, options } = bar;
  const corner = Vector3.TransformCoordinates(new Vector3(-1, 0.125, 0), node.computeWorldMatrix(true));
  expect(units.toPixels({ x: corner.x, y: corner.y })).toEqual(
    near(platformOutline({ x, y, width, height, options, angle })[0]),
  );
});

test('a crumbling platform trembles, vanishes and comes back', () => {
  const { game, binding, box, frames } = play(room('A', 0, '.P', 'platform 6,3 2x0.5 crumble=0.3 returnAfter=1'));
  const node = box('slab', 0, 0, 1, 0.25);
  bindPlatform(node, binding, game.world.platforms[0]);
  game.player.teleport({ x: 112, y: 48 });
  const xs = Array.from({ length: 12 }, () => (frames(), node.position.x * 32));
  expect([Math.min(...xs), Math.max(...xs)]).toEqual([111, 113]);
  frames(20);
  expect(node.isEnabled()).toBe(false);
  frames(60);
  expect([node.isEnabled(), node.position.x * 32]).toEqual([true, 112]);
});

test('a tilted node is a slope with the outline hull, and a block without', () => {
  const { game, binding, box, frames } = play(room('A', 0, '.P'));
  const ramp = box('ramp', 5, -2, 3, 0.25);
  ramp.rotation.z = Math.atan(0.5);
  const slopeOn = (options) => {
    const driven = platformFromNode(ramp, binding, options);
    game.player.teleport({ x: 160, y: 20 });
    frames(40);
    const { slope, contacts } = game.player;
    expect(contacts.platform).toBe(driven.platform.id);
    driven.dispose();
    return slope;
  };
  expect([slopeOn({}), slopeOn({ outline: 'hull' })]).toEqual([0, expect.closeTo(0.5, 1)]);
  expect(() => platformFromNode(ramp, binding, { outline: 'round' as never })).toThrow('options.outline');
});

test('a pushed crate is drawn between ticks, close to its pusher', () => {
  const { game, binding, box, frames, input } = play(room('A', 0, '.P', 'entity crate 3,6'));
  const node = box('made', 0, 0, 0.5, 0.5);
  bindEntities(binding, () => node);
  input.moveX = 1;
  frames(60);
  const xs = Array.from({ length: 60 }, () => (frames(1, 1000 / 240), node.position.x * 32));
  const strides = xs.slice(1).map((x, i) => x - xs[i]);
  expect(game.player.contacts.pushing).toBe(game.entities[0].character);
  expect([Math.min(...strides) >= 0, Math.max(...strides) <= 0.501, xs.at(-1) - xs[0] > 10]).toEqual([
    true,
    true,
    true,
  ]);
});

test('the camera keeps to the room, glides to the next, and cuts on a restore', () => {
  const { game, binding, camera, frames, input } = play([room('A', 0, '.P'), room('B', 16, '')]);
  // The view is as large as a room.
  bindCamera(camera, binding, { height: 4 });
  const start = game.snapshot();
  const xs = [];
  input.moveX = 1;
  for (let i = 0; i < 200; i++) xs.push([(frames(), game.room.name), camera.position.x * 32]);
  const [inA, inB] = ['A', 'B'].map((name) => xs.filter(([at]) => at === name).map(([, x]) => x));
  expect([...new Set(inA), inB.at(-1)]).toEqual([128, 384]);
  expect(inB.filter((x) => x > 129 && x < 383).length).toBeGreaterThan(18);
  game.restore(start);
  frames();
  expect(camera.position.x * 32).toBe(128);
});

test('the camera takes in the rooms of all the players that it follows', () => {
  const { game, binding, camera, frames } = play([room('A', 0, '.P'), room('B', 16, '')], { players: 2 });
  bindCamera(camera, binding, { height: 4, others: [game.players[1]] });
  game.player.teleport({ x: 206, y: 112 });
  game.enterRoom('B', { x: 306, y: 112 }, 1);
  frames(180);
  expect(camera.position.x * 32).toBeCloseTo(256, 0);
});

test("a room's pictures follow its own crate, coin and platform", () => {
  const things = 'entity coin 1,6|entity crate 3,6|platform 8,1 2x0.5 spin=4';
  const rooms = [room('A', 0, '.P', things.replace('3,6', '3,0|platform 3,1')), room('B', 16, '', things)];
  const game = createGame(gameOptionsFor(rooms));
  const links = new MapLinks(rooms[1], game);
  const [coin, crate] = rooms[1].entities.map(({ x, y, width, height }, entity) => ({
    x,
    y,
    width,
    height,
    entity,
    tile: 8,
  }));
  const bar = { x: 128, y: 16, width: 32, height: 8, platform: 0, tile: 8 };
  game.step();
  expect(links.placeOf(coin, 1)).toMatchObject({ x: 16, y: 96 });
  game.enterRoom('B', { x: 264, y: 112 });
  while (game.world.tick < 60) game.step({ moveX: 1 });
  const pushed = game.entities.find(({ type }) => type === 'crate').x - 256;
  expect(pushed).toBeGreaterThan(60);
  expect([links.placeOf(coin, 1), links.placeOf(crate, 1)]).toEqual([undefined, { x: pushed, y: 96 }]);
  // A quarter turn about (144, 20).
  expect(links.placeOf(bar, 1)).toEqual({ ...near({ x: 148, y: 4 }), rotation: expect.closeTo(90) });
  game.enterRoom('A');
  game.step();
  expect([links.placeOf(coin, 1), links.placeOf(crate, 1)]).toEqual([undefined, crate]);
});

test.each([0, 1, 2, 5])(
  'rooms meet with no gap at any scale, and a backdrop stays in its room (flips: %i)',
  (flips) => {
    const { scene } = rig();
    const image = { width: 16, height: 16, data: new Uint8Array(1024) };
    const batches = new MapBatches(scene, [image], { back: 0, front: 0 });
    const added = vi.spyOn(batches.back, 'add');
    const spans = (layer, view, x: number) => {
      const art = { images: [{ path: '' }], tiles: [{ image: 0, x: 0, y: 0, width: 16, height: 16 }], layers: [layer] };
      added.mockClear();
      const bounds = { x, y: 0, width: 21, height: 16 };
      new MapPainter(scene, art, [image], batches).draw(view, 0, undefined, { place: { x, y: 0 }, bounds });
      const ends = added.mock.calls.flatMap(([, [left, , top, , side]]) => [left, left + top + side]);
      return [Math.min(...ends), Math.max(...ends)].map((end) => Math.round(end * 1000) / 1000);
    };
    const sprite = { tile: 8 + flips, x: 0, y: 0, width: 21, height: 16 };
    for (let scale = 1; scale < 3; scale += 0.13) {
      const view = { x: 3.3, y: 0, width: 100, height: 16, scale };
      const [first, second] = [21, 42].map((x) => spans({ name: 'ground', sprites: [sprite] }, view, x));
      expect(first[1]).toBe(second[0]);
      const sky = { name: 'sky', sprites: [sprite], parallax: { x: 0.5, y: 1 }, repeat: { x: true, y: false } };
      expect(spans(sky, view, 42)).toEqual(second);
    }
  },
);
