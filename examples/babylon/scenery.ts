import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { CentredBox } from '@surefoot/controller';

export const engine = new Engine(document.querySelector('canvas'), true);
export const scene = new Scene(engine);
export const camera = new FreeCamera('camera', new Vector3(0, 5, -14));
camera.rotation.x = 0.2;
scene.fogMode = Scene.FOGMODE_LINEAR;
scene.fogColor = Color3.FromHexString('#a9d6f5');
scene.clearColor = scene.fogColor.toColor4();
[scene.fogStart, scene.fogEnd] = [16, 70];
new HemisphericLight('sky', Vector3.Up()).intensity = 0.7;
new DirectionalLight('sun', new Vector3(-0.4, -0.6, 0.7)).intensity = 0.65;

function paint(mesh: Mesh, colour: string, x: number, y: number, z = 0): Mesh {
  const material = new StandardMaterial(colour);
  material.diffuseColor = Color3.FromHexString(colour);
  material.specularColor = Color3.Black();
  mesh.material = material;
  mesh.position.set(x, y, z);
  return mesh;
}

export function addBlock({ x, y, width, height }: CentredBox, colour: string): Mesh {
  return paint(CreateBox('block', { width, height, depth: 3 }), colour, x, y);
}

export function addHero(width: number, height: number): Mesh {
  return paint(CreateCapsule('hero', { radius: width / 2, height }), '#ffb833', 0, 0);
}

for (let i = 0; i < 14; i++) {
  const peak = CreateCylinder('peak', { diameterTop: 0, diameterBottom: 26, height: 26, tessellation: 5 });
  paint(peak, '#5b7fa6', i * 9 - 40, ((i * 7) % 5) * 1.5 - 10, 26 + (i % 3) * 8);
}
