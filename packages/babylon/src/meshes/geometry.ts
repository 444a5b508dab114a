import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { CentredBox } from '@surefoot/controller';

/** Three corners in the scene's own space. */
export type Triangle = readonly [Vector3, Vector3, Vector3];

export const isMesh = (node: Node): node is AbstractMesh => 'getTotalVertices' in node;
export const hasPlace = (node: Node): node is TransformNode => 'getAbsolutePosition' in node;

/** Where each copy of a mesh is: it has one, or one for each thin instance. */
export function placesOf(mesh: AbstractMesh): Matrix[] {
  const world = mesh.computeWorldMatrix(true);
  if (!mesh.hasThinInstances || mesh.isAnInstance) return [world];
  const owner = mesh as Mesh;
  // Babylon's own list of matrices is cached, and misses what was written to the buffer since.
  const data = owner._thinInstanceDataStorage.matrixData ?? [];
  return Array.from({ length: owner.thinInstanceCount }, (_, i) => Matrix.FromArray(data, i * 16).multiply(world));
}

/** The triangles of one copy of a mesh. */
export function trianglesOf(mesh: AbstractMesh, place: Matrix): Triangle[] {
  const positions = mesh.getVerticesData('position') ?? [];
  const corners = Array.from({ length: Math.floor(positions.length / 3) }, (_, i) =>
    Vector3.TransformCoordinates(Vector3.FromArray(positions, i * 3), place),
  );
  const given = mesh.getIndices();
  const indices = given?.length ? given : corners.map((_, i) => i);
  const triangles: Triangle[] = [];
  for (let i = 0; i + 2 < indices.length; i += 3) {
    const [a, b, c] = [corners[indices[i]!], corners[indices[i + 1]!], corners[indices[i + 2]!]];
    if (a && b && c) triangles.push([a, b, c]);
  }
  return triangles;
}

/** The box around some points, seen along z. Undefined if there are none. */
export function boxAround(points: readonly Vector3[]): CentredBox | undefined {
  if (points.length === 0) return undefined;
  const [low, high] = [points[0]!.clone(), points[0]!.clone()];
  for (const point of points) {
    low.minimizeInPlace(point);
    high.maximizeInPlace(point);
  }
  return { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2, width: high.x - low.x, height: high.y - low.y };
}

/** Every corner of a mesh and its copies. */
export function cornersOf(mesh: AbstractMesh): Vector3[] {
  return placesOf(mesh).flatMap((place) => trianglesOf(mesh, place).flat());
}
