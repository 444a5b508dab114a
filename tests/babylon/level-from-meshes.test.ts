import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { levelFromMeshes } from '@surefoot/babylon';
import { levelFromShapes } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseLevelJson, writeLevelJson } from '@surefoot/levels';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heroIn, pixelAt, rig, units } from './rig.js';

const cutOf = (meshes, options = {}) => levelFromMeshes(meshes, { units, spawn: { x: 0, y: 6 }, ...options });
const row = (level, y: number, xs: number[]): string => xs.map((x) => pixelAt(level, x, y)).join('');

function run(level, ticks: number, input = { moveX: 1 }) {
  const hero = heroIn(level);
  let airborne = 0;
  for (let i = 0; i < ticks; i++) {
    hero.world.step();
    hero.step(input);
    if (!hero.grounded) airborne++;
  }
  return { ...units.toMetres(hero.position), airborne };
}

test('boxes give the very cells of the same rectangles, apart or merged, touching or overlapping', () => {
  const { box } = rig();
  const whole = (min, max) => fc.integer({ min, max });
  const boxes = fc.array(fc.tuple(whole(0, 4), whole(0, 4), whole(1, 3), whole(1, 3), whole(-1, 1)), {
    minLength: 1,
    maxLength: 7,
  });
  const bounds = { x: 4, y: 4, width: 8, height: 8 };
  fc.assert(
    fc.property(boxes, fc.boolean(), (given, merged) => {
      const places = given.map(([x, y, width, height]) => ({ x: x + width / 2, y: y + height / 2, width, height }));
      const meshes = places.map(({ x, y, width, height }) => box('box', x, y, width, height));
      // At z = ±1 a face lies in the plane.
      meshes.forEach((mesh, i) => void (mesh.position.z = given[i][4]));
      const level = cutOf(merged ? [Mesh.MergeMeshes(meshes)] : meshes, { bounds, spawn: { x: 0, y: 8 } });
      const rects = places.map((place) => ({ rect: units.boxToPixels(place) }));
      const wanted = levelFromShapes(rects, { spawn: level.spawn, bounds: units.boxToPixels(bounds) });
      const picture = ({ cells, shapes }) => cells.map((cell) => shapes[cell - 1]?.pixels.join() ?? '');
      expect(picture(level)).toEqual(picture(wanted));
      expect(level.source.warnings).toEqual([]);
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
  );
});

test.each([10, 30, 45])('a box turned by %i° is a ramp to run up', (degrees) => {
  const { box } = rig();
  box('floor', 0, -0.5, 30, 1);
  const ramp = box('ramp', 0, 0, 12, 1);
  const angle = (degrees * Math.PI) / 180;
  ramp.rotation.z = angle;
  ramp.position.set(2 + 0.5 * Math.sin(angle), -0.5 * Math.cos(angle), 0);
  const { x, y, airborne } = run(cutOf(ramp.getScene().meshes, { spawn: { x: 0, y: 0 } }), 45);
  expect([x > 4, airborne]).toEqual([true, 0]);
  // It stands on the front corner of its box.
  expect(y).toBeCloseTo((x + 10 / 32 - 2) * Math.tan(angle), 1);
});

test('finely divided terrain is walked from end to end, and is named as open', () => {
  const { scene } = rig();
  const hills = CreateGround(
    'hills',
    { width: 20, height: 2, subdivisionsX: 300, subdivisionsY: 2, updatable: true },
    scene,
  );
  hills.updateMeshPositions((at) => {
    for (let i = 0; i < at.length; i += 3) at[i + 1] = 0.8 * Math.sin(at[i]);
  });
  const level = cutOf([hills], { spawn: { x: -2.5 * Math.PI, y: -0.7 } });
  expect(run(level, 200).x).toBeGreaterThan(9.5);
  expect(level.source.warnings).toEqual([expect.stringMatching(/"hills" is open/)]);
  hills.metadata = { open: true };
  expect(cutOf([hills]).source.warnings).toEqual([]);
});

test('instances, thin instances, and parents that scale or mirror', () => {
  const { scene, box } = rig();
  const original = box('original', 0, 0, 1, 1);
  original.createInstance('copy').position.x = 2;
  original.isVisible = false;
  scene.getMeshByName('copy').isVisible = true;
  box('thin', 4, 0, 1, 1).thinInstanceSetBuffer(
    'matrix',
    Float32Array.of(...Matrix.Identity().m, ...Matrix.Translation(2, 0, 0).m),
  );
  const parent = new TransformNode('parent', scene);
  parent.scaling.set(-2, 1, 1);
  box('child', -5, 0, 1, 1).parent = parent;
  box('off', 13, 0, 1, 1).setEnabled(false);
  box('hidden', 15, 0, 1, 1).isVisible = false;
  const xs = [0, 2, 3, 4, 5, 6, 8.9, 9.1, 10.9, 11.1, 13, 15];
  expect(row(cutOf(scene.meshes), 0, xs)).toBe('.#.#.#.##..#');
  expect(row(cutOf([parent]), 0, xs)).toBe('.......##...');
});

test('a ring keeps its hole, and a ball is cut where the plane is', () => {
  const { scene } = rig();
  const ring = CreateTorus('ring', { diameter: 6, thickness: 1, tessellation: 32 }, scene);
  ring.rotation.x = Math.PI / 2;
  const level = cutOf([ring], { spawn: { x: 0, y: -2 } });
  expect([row(level, 0, [-3, -2, 0, 2, 3]), level.source.warnings]).toEqual(['#...#', []]);
  for (let y = -1.5; y < 1.5; y += 1 / 32) expect(row(level, y, [-1.5, 0, 1.5])).toBe('...');
  const ball = CreateSphere('ball', { diameter: 10 }, scene);
  expect(row(cutOf([ball], { z: 3 }), 0, [0, 3.9, 4.1])).toBe('##.');
});

test('two sides, flipped faces and thin sheets are all closed', () => {
  const { scene, box } = rig();
  CreateBox('two-sided', { sideOrientation: Mesh.DOUBLESIDE }, scene);
  const flipped = box('flipped', 2, 0, 1, 1);
  const indices = [...flipped.getIndices()];
  flipped.setIndices([...indices.slice(0, 24), ...indices.slice(24, 30).reverse(), ...indices.slice(30)]);
  box('sheet', 4, 0, 1, 0.002);
  const level = cutOf(scene.meshes);
  expect([row(level, -0.01, [0, 1, 2, 3, 4]), level.source.warnings]).toEqual(['#.#.#', []]);
});

test('names and extras mark what a mesh is', () => {
  const { scene, box } = rig();
  box('Floor', 5, -0.5, 20, 1).metadata = { gltf: { extras: { friction: 0.1, conveyor: 2 } } };
  box('OneWay.001', 1, 2, 1, 0.25);
  box('Cube', 2.5, 2, 1, 0.25).metadata = { gltf: { extras: { surefoot: 'one way' } } };
  box('spikes_a', 4, 2, 1, 0.25);
  box('Cube', 5.5, 2, 1, 0.25).metadata = { hazard: 1, cause: 'acid' };
  box('bush', 7, 2, 1, 0.25).parent = new TransformNode('Decor', scene);
  box('skyline', 8.5, 2, 1, 0.25);
  const ladder = new TransformNode('Ladder', scene);
  for (const x of [10, 11]) Object.assign(box('rail', x, 1.5, 0.25, 3, 0.1), { parent: ladder }).position.z = 1;
  const coins = new TransformNode('Coins', scene);
  for (const x of [-1, -3]) box('Cube', x, 1, 0.5, 0.5).parent = coins;
  new TransformNode('Spawn', scene).position.x = 3;

  const level = levelFromMeshes(scene.rootNodes, { units });
  expect(row(level, 2.1, [1, 2.5, 4, 5.5, 7, 8.5, 10])).toBe('==^^.#.');
  expect(pixelAt(level, 10.5, 2.99)).toBe('=');
  expect(level.spawn).toEqual({ x: 96, y: 0 });
  expect(level.zones).toEqual([{ name: 'Ladder', tag: 'ladder', x: 316, y: -96, width: 40, height: 96 }]);
  expect(level.entities.map(({ type, x }) => [type, x])).toEqual([
    ['coin', -40],
    ['coin', -104],
  ]);
  expect(level.shapes).toContainEqual(expect.objectContaining({ surface: { friction: 0.1, conveyor: 64 } }));
  expect(level.shapes).toContainEqual(expect.objectContaining({ hazard: { cause: 'acid' } }));
  expect(level.source.warnings).toEqual([]);
  const game = createGame(gameOptionsFor(parseLevelJson(writeLevelJson(level))[0]));
  expect([game.totalCoins, game.player.body.height, game.player.grounded]).toEqual([2, 28, true]);
});

test('each warning and error names its mesh', () => {
  const { scene, box } = rig();
  new Mesh('nothing', scene);
  CreatePlane('card', {}, scene).position.x = 9;
  box('far scenery', 0, 0, 1, 1).position.z = 9;
  box('far hill', 0, 0, 1, 1).position.z = 9;
  box('plank', 0, 0, 1, 1).position.z = 9;
  box('hero', 0, 6.5, 1, 1);
  box('broken', Number.NaN, 0, 1, 1);
  expect(cutOf(scene.meshes).source.warnings).toEqual([
    expect.stringMatching(/"nothing" is empty/),
    expect.stringMatching(/"card" is open/),
    expect.stringMatching(/"plank" is marked oneWay, but does not reach z = 0/),
    expect.stringMatching(/"broken" has a position that is not a number/),
    expect.stringMatching(/spawn is inside the mesh "hero"/),
  ]);
  expect(() => levelFromMeshes(scene.meshes, { units })).toThrow(/no spawn/);
  expect(() => cutOf([null])).toThrow('meshes[0] is null');
  expect(() => cutOf([], { units: 32 })).toThrow(/createUnits/);
  box('typo', 0, 0, 1, 1).metadata = { surefoot: 'hazzard' };
  expect(() => cutOf(scene.meshes)).toThrow(/"typo" is "hazzard"; it must be one of/);
});

test('a thin ramp that is sunk into the floor is run up at any angle and place', () => {
  const { box } = rig();
  const [floor, ramp] = [box('floor', 0, -1, 40, 2), box('ramp', 7, 1, 8, 0.5)];
  const stuck = [];
  for (let i = 0; i < 24; i++) {
    [ramp.rotation.z, ramp.position.x] = [0.4 + i * 0.016, 7 + i * 0.13];
    const { x, airborne } = run(cutOf([floor, ramp], { spawn: { x: ramp.position.x - 5, y: 0 } }), 55);
    if (x < ramp.position.x || airborne > 0) stuck.push([i, x, airborne]);
  }
  expect(stuck).toEqual([]);
});
