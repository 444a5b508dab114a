import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createCharacter, createUnits, createWorld, type Level, scaleTuning } from '@surefoot/controller';
import { onTestFinished } from 'vitest';

Logger.LogLevels = Logger.NoneLogLevel;
export const units = createUnits({ pixelsPerMetre: 32 });

/** A scene with no screen, whose frames last as long as the test says. */
export function rig(rightHanded = false) {
  const engine = new NullEngine({ renderWidth: 960, renderHeight: 480, textureSize: 512 } as never);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  const camera = new FreeCamera('camera', new Vector3(0, 0, -10), scene);
  onTestFinished(() => engine.dispose());
  return {
    scene,
    camera,
    box(name: string, x: number, y: number, width: number, height: number, depth = 2) {
      const mesh = CreateBox(name, { width, height, depth }, scene);
      mesh.position.set(x, y, 0);
      return mesh;
    },
    frames(count = 1, milliseconds = 1000 / 60) {
      engine.getDeltaTime = () => milliseconds;
      for (let i = 0; i < count; i++) scene.render();
    },
  };
}

/** A character of 20 × 28 px that runs at 7.5 m/s. */
export function heroIn(level: Level, options = {}) {
  const tuning = scaleTuning({}, { from: 16, to: 32 });
  return createCharacter({ world: createWorld(level), position: level.spawn, tuning, ...options });
}

/** The level's pixel at a place in metres. */
export function pixelAt({ origin, tileSize, columns, cells, shapes }: Level, x: number, y: number): string {
  const at = units.toPixels({ x, y });
  const [left, top] = [Math.floor(at.x - origin.x), Math.floor(at.y - origin.y)];
  const column = Math.floor(left / tileSize);
  const cell = column >= 0 && column < columns ? cells[Math.floor(top / tileSize) * columns + column] : 0;
  return shapes[cell - 1]?.pixels[top % tileSize][left % tileSize] ?? '.';
}
