import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { type Platform, type PlatformOptions, type Point, SurefootError } from '@surefoot/controller';
import { checkChoice, checkKeys, type DrivenPlatform, drivePlatform, platformPose } from '@surefoot/controller/stage';
import { checkNode } from '../checks.js';
import { boxAround, cornersOf, isMesh } from '../meshes/geometry.js';
import { hullOf } from '../meshes/hull.js';
import { markOf, surfaceOf } from '../meshes/marks.js';
import { moveNode, restRotationOf, turnFor } from './pose.js';
import { endWith, type SceneBinding } from './stage-of.js';

function originOf(node: TransformNode): Point {
  const { x, y } = node.computeWorldMatrix(true).getTranslation();
  return { x, y };
}

/**
 * Makes a moving platform of a node that you move or animate yourself. Its box is that of the node's meshes as they
 * are now. The `outline` `'hull'` gives it their convex shape instead. It ends when the node is disposed.
 */
export function platformFromNode(
  node: TransformNode,
  binding: SceneBinding,
  options: Pick<PlatformOptions, 'oneWay' | 'surface'> & { readonly outline?: 'box' | 'hull' } = {},
): DrivenPlatform {
  checkNode('node', node, 'a mesh or a transform node');
  checkKeys('options', options, ['oneWay', 'surface', 'outline']);
  const { outline = 'box', ...given } = options;
  checkChoice('options.outline', outline, ['box', 'hull']);
  const { units } = binding;
  const own = markOf(node);
  // A child that is marked as decoration, such as a lift's rope, is no part of the box.
  const meshes = [node, ...node.getDescendants()].filter(isMesh).filter((mesh) => {
    const mark = markOf(mesh);
    return mark?.role !== 'none' || mark.owner === own?.owner;
  });
  const corners = meshes.flatMap(cornersOf);
  const around = boxAround(corners);
  if (!around) throw new SurefootError(`The node "${node.name}" has no mesh to make a platform of.`);
  const box = units.boxToPixels(around);
  const inBox = ({ x, y }: Point): Point => ({ x: Math.round(x - box.x), y: Math.round(y - box.y) });
  const hull = outline === 'hull' ? hullOf(corners.map(({ x, y }) => inBox(units.toPixels({ x, y })))) : [];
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
      ...(hull.length > 2 && { outline: hull }),
      ...given,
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
 * Keeps a node's origin on the middle of a platform that Surefoot moves, such as one with a `path`. The node turns
 * with it, and is switched off while it has crumbled. Returns the function that ends it.
 */
export function bindPlatform(node: TransformNode, binding: SceneBinding, platform: Platform): () => void {
  checkNode('node', node, 'a mesh or a transform node');
  const rest = restRotationOf(node);
  let [shown, turned] = [true, false];
  function draw(alpha: number): void {
    const pose = platformPose(platform, binding.subject.world.tick, alpha);
    if (shown !== !!pose) node.setEnabled((shown = !shown));
    if (!pose) return;
    moveNode(node, binding.units.toMetres(pose.middle));
    // The node of a platform that does not turn is the host's to rotate.
    turned ||= pose.angle !== 0;
    if (turned) node.rotationQuaternion = turnFor(node, Vector3.Forward(), pose.angle).multiply(rest);
  }
  draw(binding.loop.alpha);
  const end = binding.attach({ draw });
  endWith(binding, node, end);
  return end;
}
