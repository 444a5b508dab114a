import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Point } from '@surefoot/controller';
import type { Triangle } from './geometry.js';

/** A piece of the cut. Those of a closed mesh all run the same way round it. */
export type Segment = readonly [from: Point, to: Point];

/** In metres. Turning a mesh leaves corners about this far from where they were meant to be. */
const noise = 1e-4;

const keyOf = ({ x, y, z }: Vector3): string =>
  `${Math.round(x / noise)} ${Math.round(y / noise)} ${Math.round(z / noise)}`;

/** A double-sided mesh has each triangle twice. The second would undo the first. */
function frontFaces(triangles: readonly Triangle[]): readonly Triangle[] {
  const keys = triangles.map((corners) => corners.map(keyOf).sort().join());
  const [first, twinned] = [new Map<string, number>(), new Set<string>()];
  keys.forEach((key, i) => (first.has(key) ? twinned.add(key) : first.set(key, i)));
  return twinned.size < first.size ? triangles : triangles.filter((_, i) => first.get(keys[i]!) === i);
}

/** Cuts a hair to one `side` of the plane, so that a corner or face that lies in it is no special case. */
function crossings(triangles: readonly Triangle[], depthOf: (corner: Vector3) => number, side: 1 | -1): Segment[] {
  const beyond = (corner: Vector3): boolean => depthOf(corner) * side > 0;
  const crossing = (near: Vector3, far: Vector3): Point => {
    const share = depthOf(near) / (depthOf(near) - depthOf(far));
    return { x: near.x + (far.x - near.x) * share, y: near.y + (far.y - near.y) * share };
  };
  return triangles.flatMap((corners): Segment[] => {
    let from: Point | undefined;
    let to: Point | undefined;
    corners.forEach((a, i) => {
      const b = corners[(i + 1) % 3]!;
      if (!beyond(a) && beyond(b)) from = crossing(a, b);
      if (beyond(a) && !beyond(b)) to = crossing(b, a);
    });
    return from && to ? [[from, to]] : [];
  });
}

/** The rim of a mesh that lies flat in the plane. */
function rim(triangles: readonly Triangle[]): Segment[] {
  const edges = new Map<string, Segment>();
  for (const corners of triangles) {
    corners.forEach((a, i) => {
      const b = corners[(i + 1) % 3]!;
      const key = [keyOf(a), keyOf(b)].sort().join();
      if (!edges.delete(key)) edges.set(key, [a, b]);
    });
  }
  return [...edges.values()];
}

/** Where the plane at `z` cuts a mesh, in metres. `flat` tells that the mesh lies in the plane, with no thickness. */
export function cut(triangles: readonly Triangle[], z: number): { cuts: Segment[][]; flat: boolean } {
  const depthOf = (corner: Vector3): number => (Math.abs(corner.z - z) < noise ? 0 : corner.z - z);
  const touches = (corners: Triangle): boolean =>
    corners.some((c) => depthOf(c) >= 0) && corners.some((c) => depthOf(c) <= 0);
  const near = frontFaces(triangles.filter(touches));
  const inPlane = near.flat().filter((corner) => depthOf(corner) === 0).length;
  if (inPlane > 0 && inPlane === 3 * near.length) return { cuts: [rim(near)], flat: true };
  // With a face in the plane its two sides differ, and the character meets both.
  const sides = inPlane > 0 ? ([1, -1] as const) : ([1] as const);
  return { cuts: sides.map((side) => crossings(near, depthOf, side)), flat: false };
}
