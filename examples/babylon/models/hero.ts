import type { Document, Node } from '@gltf-transform/core';
import { addTrack } from './clips.js';
import { Shape, type Vector } from './shapes.js';

const [coat, scarf, skin, trousers, leather, dark] = ['#ffc22e', '#e8433f', '#ffd2a8', '#33477a', '#7a4a2b', '#23202e'];

/** Each joint's bend in radians, where more swings a hanging limb back; and `lift`, which raises the hips. */
type Pose = Record<string, number>;

const wave = (time: number, shift = 0): number => Math.sin(2 * Math.PI * (time + shift));

/** One side of a run. The other is half a stride later. */
const stride = (side: string, time: number): Pose => ({
  [`thigh${side}`]: -0.25 - 0.95 * wave(time),
  [`shin${side}`]: 0.85 + 0.8 * wave(time, 0.35),
  [`arm${side}`]: 1.1 * wave(time),
  [`forearm${side}`]: -1.2,
});

const squat = (depth: number): Pose => ({
  lift: -0.17 * depth,
  chest: 0.45 * depth,
  armL: -0.7 * depth,
  armR: 0.6 * depth,
  thighL: -depth,
  thighR: -depth,
  shinL: 1.8 * depth,
  shinR: 1.8 * depth,
});

const clips: Record<string, [seconds: number, poseAt: (time: number) => Pose]> = {
  Idle: [
    2.4,
    (t) => ({
      ...squat(0.12 + 0.08 * wave(t)),
      head: 0.05 * wave(t, 0.2),
      tail: 0.35 + 0.12 * wave(2 * t),
      forearmL: -0.3,
      forearmR: -0.3,
    }),
  ],
  Run: [
    0.42,
    (t) => ({
      ...stride('L', t),
      ...stride('R', t + 0.5),
      lift: -0.04 * wave(2 * t, 0.25),
      chest: 0.28,
      head: -0.2,
      tail: 1.15 + 0.25 * wave(2 * t),
    }),
  ],
  Jump: [
    0.4,
    (t) => ({
      thighL: -1.3,
      shinL: 1.5,
      thighR: 0.35,
      shinR: 0.5,
      armL: 0.9,
      armR: -2.5,
      forearmL: -0.7,
      head: -0.2,
      tail: 0.6 + 0.15 * wave(t),
    }),
  ],
  Fall: [
    0.4,
    (t) => ({
      thighL: -0.6,
      shinL: 0.5,
      thighR: 0.2,
      shinR: 0.7,
      armL: 2 + 0.3 * wave(t),
      armR: -2 + 0.3 * wave(t),
      head: 0.2,
      tail: 2.2 + 0.25 * wave(t),
    }),
  ],
  Land: [0.24, (t) => ({ ...squat(1 - t * t), tail: 1 - 0.6 * t })],
  Dead: [
    0.3,
    (t) => ({ hips: -1.5 * t, lift: 0.5 * wave(t / 2) - 0.25 * t, armL: -2.5 * t, armR: -2 * t, thighL: -0.6 * t }),
  ],
};

/** A hero 1.4 m tall who stands on the origin and looks along +z, as glTF asks. */
export function makeHero(document: Document): void {
  const joints: Node[] = [];
  const root = document.createNode('Hero');
  function joint(name: string, parent: Node, place: Vector, shape: Shape): Node {
    const node = document.createNode(name).setTranslation(place).setMesh(shape.toMesh(document));
    parent.addChild(node);
    joints.push(node);
    return node;
  }
  const limb = (colour: string, length: number, radius: number): Shape =>
    new Shape().turned(
      colour,
      [0, 0, 0],
      [
        [radius * 0.85, -length - 0.02],
        [radius, 0],
        [radius / 2, 0.05],
      ],
    );

  const hips = joint('hips', root, [0, 0.48, 0], new Shape().ball(trousers, [0, 0.02, 0], 0.18, 0.6));
  const body = new Shape()
    .turned(
      coat,
      [0, 0, 0],
      [
        [0.25, -0.02],
        [0.2, 0.25],
        [0.15, 0.38],
      ],
      8,
    )
    .ball(scarf, [0, 0.38, 0], 0.2, 0.4)
    .box(leather, [0, 0.15, -0.24], [0.28, 0.26, 0.16]);
  const chest = joint('chest', hips, [0, 0.03, 0], body);
  const face = new Shape()
    .ball(skin, [0, 0.2, 0.02], 0.24, 0.95, 0, 10)
    .ball(leather, [0, 0.22, -0.07], 0.23)
    .ball(skin, [0, 0.16, 0.25], 0.045)
    .turned(
      coat,
      [0, 0.33, 0],
      [
        [0.37, -0.02],
        [0.23, 0.05],
        [0.18, 0.19],
        [0.02, 0.23],
      ],
      10,
    );
  for (const side of [-1, 1]) face.ball(dark, [side * 0.135, 0.21, 0.185], 0.036, 1.5);
  joint('head', chest, [0, 0.4, 0], face);
  joint('tail', chest, [0.04, 0.4, -0.17], new Shape().box(scarf, [0, -0.22, 0], [0.16, 0.44, 0.06]));
  for (const [name, side] of [
    ['L', 1],
    ['R', -1],
  ] as const) {
    const arm = joint(`arm${name}`, chest, [side * 0.24, 0.28, 0], limb(coat, 0.16, 0.075));
    joint(`forearm${name}`, arm, [0, -0.16, 0], limb(coat, 0.1, 0.065).ball(skin, [0, -0.16, 0], 0.07));
    const thigh = joint(`thigh${name}`, hips, [side * 0.1, -0.02, 0], limb(trousers, 0.2, 0.085));
    joint(
      `shin${name}`,
      thigh,
      [0, -0.21, 0],
      limb(trousers, 0.14, 0.07).box(leather, [0, -0.195, 0.04], [0.15, 0.11, 0.25]),
    );
  }
  document.createScene().addChild(root);

  for (const [name, [seconds, poseAt]] of Object.entries(clips)) {
    const clip = document.createAnimation(name);
    addTrack(document, clip, seconds, hips, 'translation', (time) => [0, 0.48 + (poseAt(time).lift ?? 0), 0]);
    for (const node of joints.filter((each) => each.getName() in poseAt(0))) {
      const half = (time: number): number => poseAt(time)[node.getName()]! / 2;
      addTrack(document, clip, seconds, node, 'rotation', (time) => [Math.sin(half(time)), 0, 0, Math.cos(half(time))]);
    }
  }
}
