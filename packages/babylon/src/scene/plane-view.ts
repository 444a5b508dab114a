import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Rect } from '@surefoot/controller';
import type { Size } from '@surefoot/controller/camera';
import type { SceneBinding } from './stage-of.js';

/** The size of a camera's picture in device pixels. */
export function screenOf(camera: Camera): Size {
  const engine = camera.getEngine();
  const { width, height } = camera.viewport.toGlobal(engine.getRenderWidth(), engine.getRenderHeight());
  return { width: Math.max(1, width), height: Math.max(1, height) };
}

/** 1 if the viewer of a scene looks along +z to have +x on the right, else -1. */
export const depthSign = ({ scene }: SceneBinding): number => (scene.useRightHandedSystem ? -1 : 1);

/**
 * What the active camera shows of the plane at `z`, in world pixels. It is exact when the camera looks straight at
 * the plane, and right at the middle of each edge when it does not.
 */
export function planeView({ scene, units }: SceneBinding, z: number): Rect | undefined {
  const camera = scene.activeCamera;
  if (!camera) return undefined;
  const { m } = camera.getViewMatrix().multiplyToRef(camera.getProjectionMatrix(), new Matrix());
  // The point of the plane that is drawn at (u, v), where the screen goes from -1 to 1.
  const under = (u: number, v: number): { x: number; y: number } => {
    const row = (axis: number, at: number): number[] => [0, 4, 8, 12].map((i) => m[i + axis]! - at * m[i + 3]!);
    const [[a, b, c, d], [e, f, g, h]] = [row(0, u), row(1, v)] as [Row, Row];
    const [p, q, determinant] = [c * z + d, g * z + h, a * f - b * e];
    return { x: (b * q - f * p) / determinant, y: (e * p - a * q) / determinant };
  };
  const [left, right, top, bottom] = [under(-1, 0).x, under(1, 0).x, under(0, 1).y, under(0, -1).y];
  const scale = units.vectorToPixels({ x: 1, y: 0 }).x;
  const origin = units.toPixels({ x: 0, y: 0 });
  const view = {
    x: origin.x + left * scale,
    y: origin.y - top * scale,
    width: (right - left) * scale,
    height: (top - bottom) * scale,
  };
  return view.width > 0 && view.height > 0 && Number.isFinite(view.width + view.height) ? view : undefined;
}

type Row = [number, number, number, number];
