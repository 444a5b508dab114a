import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Sprite } from '@babylonjs/core/Sprites/sprite.js';
import type { Point } from '@surefoot/controller';

/** The way that a model looks as it stands in the scene; or `mirror`, for a flat picture that looks to the right. */
export type Facing = '+z' | '-z' | '+x' | '-x' | 'mirror' | 'none';

/** The turn about y that makes each look along +x. */
const yaws = { '+z': Math.PI / 2, '-z': -Math.PI / 2, '+x': 0, '-x': Math.PI };

/** Puts a node or a sprite where its character is. */
export interface Poser {
  /** `feet` is in metres. `heading` goes from -1, left, to 1, right. `roll` is in radians about z. */
  (feet: Point, heading: number, roll: number): void;
}

function turned({ x, y }: Point, roll: number): Point {
  return { x: x * Math.cos(roll) - y * Math.sin(roll), y: x * Math.sin(roll) + y * Math.cos(roll) };
}

/** Moves a node's origin to a place in the scene, whatever its parents do. It keeps its depth. */
export function moveNode(node: TransformNode, { x, y }: Point): void {
  const parent = node.parent?.computeWorldMatrix(true);
  if (!parent) return void node.position.set(x, y, node.position.z);
  const { z } = Vector3.TransformCoordinates(node.position, parent);
  Vector3.TransformCoordinatesFromFloatsToRef(x, y, z, Matrix.Invert(parent), node.position);
}

/** A turn about one of the scene's axes, as the node's parent sees it. A glTF root mirrors its children. */
export function turnFor(node: TransformNode, axis: Vector3, angle: number): Quaternion {
  const parent = node.parent?.getWorldMatrix();
  if (!parent) return Quaternion.RotationAxis(axis.clone(), angle);
  return Quaternion.RotationAxis(
    Vector3.TransformNormal(axis, Matrix.Invert(parent)),
    angle * Math.sign(parent.determinant()),
  );
}

export function restRotationOf(node: TransformNode): Quaternion {
  return node.rotationQuaternion?.clone() ?? Quaternion.FromEulerVector(node.rotation);
}

export function nodePoser(node: TransformNode, facing: Facing, offset: Point): Poser {
  const rest = restRotationOf(node);
  const towardsViewer = node.getScene().useRightHandedSystem ? -1 : 1;
  let mirrored = false;
  let rolled = false;
  return (feet, heading, roll) => {
    const shift = turned({ x: facing === 'none' ? offset.x : offset.x * heading, y: offset.y }, roll);
    moveNode(node, { x: feet.x + shift.x, y: feet.y + shift.y });
    if (facing === 'mirror' && mirrored !== heading < 0) {
      mirrored = !mirrored;
      node.scaling.x *= -1;
    }
    const yaw = facing === 'mirror' || facing === 'none' ? undefined : yaws[facing];
    // A node that does not turn is the host's to rotate.
    if (yaw === undefined && roll === 0 && !rolled) return;
    rolled = roll !== 0;
    const swing = yaw === undefined ? 0 : yaw + (towardsViewer * (1 - heading) * Math.PI) / 2;
    node.rotationQuaternion = turnFor(node, Vector3.Forward(), roll)
      .multiply(turnFor(node, Vector3.Up(), swing))
      .multiply(rest);
  };
}

/** A sprite stands on its bottom edge. */
export function spritePoser(sprite: Sprite, facing: Facing, offset: Point): Poser {
  let rolled = false;
  return (feet, heading, roll) => {
    const shift = turned({ x: offset.x * (facing === 'none' ? 1 : heading), y: offset.y + sprite.height / 2 }, roll);
    sprite.position.x = feet.x + shift.x;
    sprite.position.y = feet.y + shift.y;
    if (facing !== 'none') sprite.invertU = heading < 0 !== (facing === '-x');
    if (roll !== 0 || rolled) sprite.angle = roll;
    rolled = roll !== 0;
  };
}
