import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { bindCamera, bindCharacter, drawMap, showCollision } from '@surefoot/babylon';
import { createCharacter, createUnits, createWorld } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { readLevels } from '@surefoot/levels/import';

const engine = new Engine(document.querySelector('canvas'), false);
export const scene = new Scene(engine);
scene.useRightHandedSystem = !location.search.includes('orthographic');
const camera = new TargetCamera('camera', Vector3.Zero(), scene);
if (!scene.useRightHandedSystem) camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
const box = CreateBox('hero', { size: 0.75, depth: 0.2 }, scene);
box.material = Object.assign(new StandardMaterial('white', scene), { disableLighting: true });
box.material.emissiveColor.set(1, 1, 1);

const inRooms = location.search.includes('rooms');
const url = inRooms ? 'maps/both.world' : 'maps/map.tmj';
const levels = await readLevels(url, async (path) => {
  const response = await fetch(path);
  return response.ok ? response.text() : undefined;
});
const game = inRooms ? createGame(gameOptionsFor(levels)) : undefined;
export const hero = game?.player ?? createCharacter({ world: createWorld(levels[0]), position: { x: 200, y: 144 } });
const units = createUnits({ pixelsPerMetre: 16 });
const player = bindCharacter(box, game ?? hero, { units, offset: { x: 0, y: 0.5 }, facing: 'none' });
bindCamera(camera, player, { mode: 'band', height: 6, pixelPerfect: true });
export const draw = (address = url) => drawMap(player, inRooms ? levels : levels[0], { url: address });
export const collision = () => showCollision(player);
await draw();
engine.runRenderLoop(() => scene.render());
