import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import { hasPlace, isMesh } from './geometry.js';
import { type MeshRole, markOf, wholeOf } from './marks.js';

/** One thing in a level: a piece of terrain, a ladder or a marker. */
export interface Thing {
  readonly node: Node;
  readonly role: MeshRole;
  /** Why it has that role, unless it is solid for want of a mark. */
  readonly reason: string | undefined;
  readonly meshes: AbstractMesh[];
}

const isTerrain = (role: MeshRole): boolean => role === 'solid' || role === 'oneWay' || role === 'hazard';

/** A parent stands for all its meshes, unless the list picks among them. Markers are in no list of meshes. */
function withChildren(given: readonly Node[]): Set<Node> {
  const listed = new Set(given);
  return new Set(
    given.flatMap((node) => {
      const below = node.getDescendants();
      const picks = below.some((each) => listed.has(each));
      return [node, ...below.filter((each) => !picks || !isMesh(each))];
    }),
  );
}

/** Lines, skies, and the hidden original of visible instances. Any other hidden mesh is a collider. */
function isOnlyPicture(mesh: AbstractMesh): boolean {
  const original = !mesh.isVisible && (mesh as Mesh).instances?.some(({ isVisible }) => isVisible);
  return Boolean(original) || mesh.infiniteDistance || /Line/.test(mesh.getClassName());
}

/** Sorts nodes into things by their marks. */
export function thingsAmong(given: readonly Node[]): Thing[] {
  const things = new Map<Node, Thing>();
  for (const each of withChildren(given)) {
    if (!hasPlace(each) || !each.isEnabled() || (isMesh(each) && isOnlyPicture(each))) continue;
    const mark = markOf(each);
    const role = mark?.role ?? 'solid';
    const onlyGroups = each.getChildren().length > 0 && !(isMesh(each) && each.getTotalVertices() > 0);
    if (onlyGroups || (isTerrain(role) && !isMesh(each))) continue;
    const node = mark && !isTerrain(role) ? mark.owner : wholeOf(each);
    const thing = things.get(node) ?? { node, role, reason: mark?.reason, meshes: [] };
    things.set(node, thing);
    if (isMesh(each)) thing.meshes.push(each);
  }
  return [...things.values()];
}
