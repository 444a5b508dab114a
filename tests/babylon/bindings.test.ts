import { Animation } from '@babylonjs/core/Animations/animation.js';
import { AnimationEvent } from '@babylonjs/core/Animations/animationEvent.js';
import { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Sprite } from '@babylonjs/core/Sprites/sprite.js';
import { SpriteManager } from '@babylonjs/core/Sprites/spriteManager.js';
import {
  bindCamera,
  bindCharacter,
  bindEntities,
  bindPlatform,
  levelFromMeshes,
  platformFromNode,
} from '@surefoot/babylon';
import { createCharacter } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { expect, test } from 'vitest';
import { heroIn, rig, units } from './rig.js';

function field(rightHanded = false) {
  const stage = rig(rightHanded);
  const level = levelFromMeshes([stage.box('floor', 0, -10, 100, 20)], { units, spawn: { x: 0, y: 0 } });
  const input = { moveX: 0, jump: false };
  const node = new TransformNode('hero', stage.scene);
  const hero = heroIn(level);
  const bind = (options = {}, target = node) => bindCharacter(target, hero, { units, input: () => input, ...options });
  return { ...stage, level, input, node, hero, bind };
}

const placeOf = (node) => node.computeWorldMatrix(true).getTranslation();

test.each([30, 60, 144])('at %i frames a second: 60 ticks a second, and even steps on screen', (rate) => {
  const { bind, frames, input, hero, node } = field();
  bind();
  input.moveX = 1;
  frames(rate, 1000 / rate);
  expect(hero.world.tick).toBe(60);
  for (let i = 0; i < 10; i++) {
    const before = node.position.x;
    frames(1, 1000 / rate);
    expect(node.position.x - before).toBeCloseTo(7.5 / rate, 4);
  }
});

test.each([false, true])(
  'under a mirroring parent, it stands on the feet and turns by the viewer (right-handed: %s)',
  (right) => {
    const { bind, frames, input, hero, node, scene } = field(right);
    node.parent = new TransformNode('root', scene);
    Object.assign(node.parent, { scaling: new Vector3(-2, 2, 2), position: new Vector3(5, 5, 0) });
    const nose = () => Vector3.TransformNormal(Vector3.Forward(), node.computeWorldMatrix(true)).normalize();
    bind({ turnTime: 0.1, offset: { x: 0, y: 1 } });
    expect(nose().x).toBeCloseTo(1);
    input.moveX = -1;
    frames(3);
    expect(nose().z).toBeCloseTo(right ? 1 : -1);
    input.moveX = 0;
    frames(30);
    expect(nose().x).toBeCloseTo(-1);
    expect([placeOf(node).x, placeOf(node).y]).toEqual([expect.closeTo(hero.position.x / 32), expect.closeTo(1)]);
  },
);

test.each([
  ['down', [0, 1], [1, 0]],
  ['up', [0, -1], [1, 0]],
  ['left', [1, 0], [0, -1]],
  ['right', [-1, 0], [0, -1]],
])('with gravity %s, the head points away from it and the nose the way it faces', (value, head, nose) => {
  const { bind, hero, node, frames, input } = field();
  bind();
  hero.teleport(units.toPixels({ x: 0, y: 4 }));
  hero.setGravityDirection(value as never);
  // It is steered right, or down the screen.
  Object.assign(input, nose[0] ? { moveX: 1 } : { moveY: 1 });
  frames(10);
  const { x, y } = units.vectorToMetres(hero.velocity);
  expect([x * head[0] + y * head[1] < 0, x * nose[0] + y * nose[1] > 0]).toEqual([true, true]);
  const way = (axis) => Vector3.TransformNormal(axis, node.computeWorldMatrix(true)).asArray().slice(0, 2);
  expect([...way(Vector3.Up()), ...way(Vector3.Forward())]).toEqual(
    [...head, ...nose].map((each) => expect.closeTo(each)),
  );
});

test('two characters share one step of their world, and each ends with its node or the scene', () => {
  const { bind, frames, hero, node, scene } = field();
  const { loop } = bind();
  let steps = 0;
  const other = createCharacter({ world: hero.world, position: { x: 50, y: 0 } });
  bindCharacter(new TransformNode('other', scene), other, { units, input: () => (steps++, {}) });
  frames(10);
  node.dispose();
  frames(10);
  expect([hero.world.tick, steps]).toEqual([20, 20]);
  scene.dispose();
  loop.step();
  expect([hero.world.tick, steps]).toEqual([20, 20]);
});

test.each([24, 60, 144])('a node that the host moves carries its rider with no gap, at %i frames a second', (rate) => {
  const { bind, frames, hero, node, scene, box } = field();
  const lift = box('lift', 0, 2.75, 2, 0.5);
  const binding = bind();
  const driven = platformFromNode(lift, binding);
  hero.teleport(units.toPixels({ x: 0, y: 3 }));
  let time = 0;
  scene.onBeforeRenderObservable.add(() => {
    time += 1 / rate;
    lift.position.set(3 * Math.sin(time), 2.75 + Math.sin(2 * time), 0);
  });
  frames(rate / 2, 1000 / rate);
  const along = node.position.x - lift.position.x;
  for (let i = 0; i < 3 * rate; i++) {
    frames(1, 1000 / rate);
    expect(hero.contacts.platform).toBe(driven.platform.id);
    expect([node.position.x - lift.position.x, node.position.y - lift.position.y]).toEqual([
      expect.closeTo(along, 3),
      expect.closeTo(0.25, 3),
    ]);
  }
  const { x } = hero.position;
  time += 4;
  frames(3, 1000 / rate);
  expect([Math.abs(hero.position.x - x) < 16, hero.contacts.platform]).toEqual([true, 0]);
  lift.dispose();
  expect(hero.world.platforms).toEqual([]);
});

test("a game's coins and platforms follow it, through a restart too", () => {
  const { scene, box, frames } = rig();
  box('floor', 0, -1, 40, 2);
  const [near, far] = [box('coin', 2, 0.5, 0.5, 0.5), box('coin', -9, 0.5, 0.5, 0.5)];
  const level = levelFromMeshes(scene.meshes, { units, spawn: { x: 0, y: 0 } });
  const platforms = [{ x: 0, y: -200, width: 64, height: 16, path: [{ x: 600, y: -200 }], speed: 64 }];
  const game = createGame(gameOptionsFor({ ...level, platforms }));
  const binding = bindCharacter(new TransformNode('hero', scene), game, { units, input: () => ({ moveX: 1 }) });
  const ferry = box('ferry', 0, 0, 2, 0.5);
  bindPlatform(ferry, binding, game.world.platforms[0]);
  platformFromNode(box('lift', -5, 3, 2, 0.5), binding);
  bindEntities(binding);
  frames(61);
  expect([near.isEnabled(), far.isEnabled(), ferry.position.x, ferry.position.y]).toEqual([
    false,
    true,
    expect.closeTo(3),
    6,
  ]);
  game.restart();
  frames(1);
  expect([near.isEnabled(), game.world.platforms.length]).toEqual([true, 2]);
});

/** A group of one second that takes a property of the node from `from` to `from + 1`. */
function clip(node, name: string, property: string, from: number) {
  const animation = new Animation(name, property, 60, Animation.ANIMATIONTYPE_FLOAT);
  animation.setKeys([
    { frame: 0, value: from },
    { frame: 60, value: from + 1 },
  ]);
  const group = new AnimationGroup(name, node.getScene());
  group.addTargetedAnimation(animation, node);
  return group;
}

test('clips follow states, blend, keep pace with the ground, play once on a signal, and stop with the loop', () => {
  const { bind, frames, input, node, scene, hero } = field();
  const [limb, stranger] = [new TransformNode('limb', scene), new TransformNode('stranger', scene)];
  limb.parent = node;
  clip(stranger, 'Idle', 'position.x', 90);
  clip(limb, 'Idle', 'position.x', 10).start(true);
  let footsteps = 0;
  clip(limb, 'Run', 'position.x', 20).targetedAnimations[0].animation.addEvent(
    new AnimationEvent(6, () => footsteps++),
  );
  clip(limb, 'Air', 'position.x', 30);
  clip(limb, 'Land', 'position.y', 40);
  const states = { idle: 'Idle', run: 'Run', airborne: 'Air' };
  const { loop } = bind({ animations: { states, signals: { landed: { clip: 'Land', speed: 4 } }, blendTime: 0.1 } });
  frames(31);
  expect([limb.position.x, stranger.position.x]).toEqual([expect.closeTo(10.5), 0]);

  input.moveX = 0.5;
  frames(3);
  expect(limb.position.x).toBeCloseTo(15.3, 0);
  frames(20);
  const before = limb.position.x;
  frames(30);
  expect([limb.position.x - before, footsteps]).toEqual([expect.closeTo(0.25), 1]);
  loop.pause();
  frames(30);
  expect(limb.position.x - before).toBeCloseTo(0.25);
  loop.resume();

  Object.assign(input, { moveX: 0, jump: true });
  frames(10);
  expect([hero.state, Math.floor(limb.position.x)]).toEqual(['jump', 30]);
  while (!hero.grounded) frames(1);
  frames(8);
  expect([limb.position.x, Math.floor(limb.position.y)]).toEqual([0, 40]);
  frames(20);
  expect([Math.floor(limb.position.x), limb.position.y]).toEqual([10, 0]);
});

test('a wrong clip or node is named, and leaves nothing running', () => {
  const { bind, frames, hero, node } = field();
  clip(node, 'Idle', 'scaling.y', 1);
  expect(() => bind({ animations: { states: { run: 'Rnu' } } })).toThrow(/animations.states.run is "Rnu".*\(Idle\)/);
  expect(() => bind({}, null)).toThrow('node is null');
  frames(5);
  expect(hero.world.tick).toBe(0);
});

test('a sprite stands on the feet, flips, and runs through its cells', () => {
  const { bind, frames, input, scene } = field();
  const sprite = new Sprite('hero', new SpriteManager('sheet', '', 1, 16, scene));
  bind({ animations: { states: { idle: 7, run: { clip: { from: 2, to: 4 }, travelSpeed: 0 } } } }, sprite);
  frames(1);
  expect([sprite.cellIndex, sprite.position.y, sprite.invertU]).toEqual([7, 0.5, false]);
  input.moveX = -1;
  frames(3);
  const cells = Array.from({ length: 4 }, () => [sprite.cellIndex, frames(6)][0]);
  expect([cells, sprite.invertU]).toEqual([[2, 3, 4, 2], true]);
});

const cameras = ['perspective', 'raised', 'orthographic', 'arc'];
test.each(cameras.flatMap((kind) => [false, true].map((right) => [kind, right])))(
  'a %s camera shows the rules’ view (right-handed: %s)',
  (kind, right) => {
    const { bind, frames, input, node, scene, hero, camera: free } = field(right);
    const camera = (scene.activeCamera =
      kind === 'arc' ? new ArcRotateCamera('arc', 1, 1, 5, Vector3.Zero(), scene) : free);
    if (kind === 'orthographic') camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
    bindCamera(camera, bind(), { mode: 'band', height: 10, elevation: kind === 'raised' ? 3 : 0 });
    const onScreen = (dx: number, dy: number) => {
      const place = node.position.add(new Vector3(dx, dy, 0));
      const { x, y } = Vector3.Project(
        place,
        Matrix.Identity(),
        scene.getTransformMatrix(),
        camera.viewport.toGlobal(960, 480),
      );
      return [Math.round(x), Math.round(y)];
    };
    input.moveX = 1;
    frames(40, 7);
    expect([onScreen(0, 0), onScreen(5, 2.5), onScreen(-5, -2.5)]).toEqual([
      [480, 240],
      [720, 120],
      [240, 360],
    ]);
    hero.teleport(units.toPixels({ x: -30, y: 0 }));
    frames(3, 7);
    expect(onScreen(0, 0)).toEqual([480, 240]);
    frames(700);
    expect(onScreen(10 / 32, 0)).toEqual([960, 240]);
  },
);
