// Plain Babylon.js: nothing in this file knows of Surefoot.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { ImportMeshAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import heroUrl from './hero.glb?url';
import levelUrl from './level.glb?url';

const engine = new Engine(document.querySelector('canvas'), true, {}, true);
const scene = new Scene(engine);
// As glTF is, so that the level runs to the right as it does in a modelling program.
scene.useRightHandedSystem = true;
// The sky is the canvas's own background.
scene.clearColor = new Color4(0, 0, 0, 0);
scene.fogMode = Scene.FOGMODE_LINEAR;
scene.fogColor = Color3.FromHexString('#cfe4f7');
[scene.fogStart, scene.fogEnd] = [22, 135];

export const camera = new TargetCamera('camera', new Vector3(0, 0, 20), scene);
camera.fov = 0.55;
const sky = new HemisphericLight('sky', new Vector3(0, 1, 0.4), scene);
Object.assign(sky, { intensity: 0.6, diffuse: new Color3(0.85, 0.9, 1), groundColor: new Color3(0.5, 0.42, 0.6) });
const sun = new DirectionalLight('sun', new Vector3(0.45, -0.75, -0.5), scene);
Object.assign(sun, {
  intensity: 2,
  diffuse: new Color3(1, 0.92, 0.76),
  shadowFrustumSize: 34,
  shadowMinZ: 1,
  shadowMaxZ: 60,
});

const level = await ImportMeshAsync(levelUrl, scene);
export const { meshes } = level;
export const raft = scene.getTransformNodeByName('Moving raft')!;
export const hero = (await ImportMeshAsync(heroUrl, scene)).meshes[0]!;

const shadows = new ShadowGenerator(2048, sun);
Object.assign(shadows, { usePercentageCloserFiltering: true, bias: 0.003, normalBias: 0.03 });
for (const mesh of scene.meshes.filter(({ name }) => !/^(Background|Sky)/.test(name))) {
  shadows.addShadowCaster(mesh, false);
  if (!mesh.name.startsWith('Coin')) mesh.receiveShadows = true;
}
for (const material of scene.materials as PBRMaterial[]) {
  material.specularIntensity = 0;
  // Clouds and coins shine a little by themselves.
  if (/^#ff(ffff|df4d|a41c)$/.test(material.name)) material.emissiveColor = material.albedoColor.scale(0.3);
}

const coins = scene.transformNodes.filter(({ name }) => name === 'Coin');
scene.onBeforeRenderObservable.add(() => {
  for (const coin of coins) coin.rotate(Vector3.Up(), engine.getDeltaTime() / 400);
  sun.position = new Vector3(Math.round(camera.position.x), Math.round(hero.position.y), 0).subtract(
    sun.direction.scale(30),
  );
});
new ResizeObserver(() => engine.resize()).observe(engine.getRenderingCanvas()!);
engine.runRenderLoop(() => scene.render());
