import { readFileSync } from 'node:fs';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import { bindCharacter, bindEntities, levelFromMeshes, platformFromNode } from '@surefoot/babylon';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { expect, test } from 'vitest';
import { rig, units } from './rig.js';

function load(name: string, scene) {
  const bytes = readFileSync(new URL(`../../examples/babylon/${name}.glb`, import.meta.url));
  return ImportMeshAsync(new Uint8Array(bytes), scene, {
    pluginExtension: '.glb',
    pluginOptions: { gltf: { skipMaterials: true } },
  });
}

/** In a left-handed scene the loader mirrors x, so there the way to the flag is to the left. */
test.each([true, false])("the example's glTF level is played to its flag (right-handed: %s)", async (rightHanded) => {
  const { scene, frames } = rig(rightHanded);
  const way = rightHanded ? 1 : -1;
  const level = levelFromMeshes((await load('level', scene)).meshes, { units });
  expect(level.source.warnings).toEqual([]);
  const game = createGame(gameOptionsFor(level, { tuning: units.tuningToPixels({ width: 0.6, height: 1.4 }) }));
  const [hero] = (await load('hero', scene)).meshes;
  const raft = scene.getTransformNodeByName('Moving raft');
  const input = { moveX: 0, jump: false };
  const animations = { states: { idle: 'Idle', run: 'Run', airborne: 'Fall' } };
  const player = bindCharacter(hero, game, { units, input: () => input, animations });
  platformFromNode(raft, player, { oneWay: true });
  bindEntities(player);
  // Only the rules matter here, and drawing takes most of the time.
  for (const mesh of scene.meshes) mesh.isVisible = false;
  scene.useConstantAnimationDeltaTime = true;

  const xOf = (node): number => way * node.computeWorldMatrix(true).getTranslation().x;
  function until(done: () => boolean, moveX: number, jump = false): void {
    Object.assign(input, { moveX: way * moveX, jump });
    for (let frame = 0; frame === 0 || !done(); frame++) {
      expect(frame, `at x = ${xOf(hero)}`).toBeLessThan(600);
      frames(1);
    }
  }
  const runTo = (x: number, jump = false) => until(() => xOf(hero) >= x, 1, jump);
  const land = () => until(() => game.player.grounded, 0);

  for (const x of [11.8, 24]) {
    runTo(x);
    runTo(x + 4, true);
    land();
  }
  expect(xOf(scene.getNodeByName('tail'))).toBeLessThan(xOf(hero));
  runTo(30.4);
  until(() => xOf(raft) < 32.8, 0);
  runTo(32.5);
  until(() => xOf(raft) > 40.2, 0);
  expect(game.player.contacts.platform).not.toBe(0);
  runTo(47.5);
  runTo(49.3, true);
  until(() => hero.position.y > 6.5, 0);
  until(() => game.finished, 1);
  expect([game.deaths, game.totalCoins, game.coins > 2]).toEqual([0, 12, true]);
  expect(scene.transformNodes.filter((node) => node.name === 'Coin' && !node.isEnabled()).length).toBe(game.coins);
});
