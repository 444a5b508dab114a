import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { type Platform, type PlatformOptions, type Point, SurefootError } from '@surefoot/controller';
import { between, checkKeys, type DrivenPlatform, drivePlatform } from '@surefoot/controller/stage';
import { checkNode } from '../checks.js';
import { boxAround, cornersOf, isMesh } from '../meshes/geometry.js';
import { markOf, surfaceOf } from '../meshes/marks.js';
import { moveNode } from './pose.js';
import { endWith, type SceneBinding } from './stage-of.js';

function originOf(node: TransformNode): Point {
  const { x, y } = node.computeWorldMatrix(true).getTranslation();
  return { x, y };
}

/**
 * Makes a moving platform of a node that you move or animate yourself. Its box is that of the node's meshes as they
 * are now. It ends when the node is disposed.
 */
export function platformFromNode(
  node: TransformNode,
  binding: SceneBinding,
  options: Pick<PlatformOptions, 'oneWay' | 'surface'> = {},
): DrivenPlatform {
  checkNode('node', node, 'a mesh or a transform node');
  checkKeys('options', options, ['oneWay', 'surface']);
  const { units } = binding;
  const own = markOf(node);
  // A child that is marked as decoration, such as a lift's rope, is no part of the box.
  const meshes = [node, ...node.getDescendants()].filter(isMesh).filter((mesh) => {
    const mark = markOf(mesh);
    return mark?.role !== 'none' || mark.owner === own?.owner;
  });
  const around = boxAround(meshes.flatMap(cornersOf));
  if (!around) throw new SurefootError(`The node "${node.name}" has no mesh to make a platform of.`);
  const box = units.boxToPixels(around);
  const start = units.toPixels(originOf(node));
  const surface = surfaceOf(node, units);
  const driven = drivePlatform(
    binding,
    {
      ...box,
      width: box.width || 1,
      height: box.height || 1,
      name: node.name,
      ...(surface && { surface }),
      ...options,
    },
    () => {
      const { x, y } = units.toPixels(originOf(node));
      return { x: box.x + x - start.x, y: box.y + y - start.y };
    },
  );
  endWith(binding, node, driven.dispose);
  return driven;
}

/**
 * Keeps a node's origin on the middle of a platform that Surefoot moves, such as one with a `path`.
 * Returns the function that ends it.
 */
export function bindPlatform(node: TransformNode, binding: SceneBinding, platform: Platform): () => void {
  checkNode('node', node, 'a mesh or a transform node');
  function draw(alpha: number): void {
    const { x, y } = between(platform.previous, platform, alpha);
    moveNode(node, binding.units.toMetres({ x: x + platform.width / 2, y: y + platform.height / 2 }));
  }
  draw(binding.loop.alpha);
  const end = binding.attach({ draw });
  endWith(binding, node, end);
  return end;
}
