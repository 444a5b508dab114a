import type { Document, Node } from '@gltf-transform/core';
import { addTrack } from './clips.js';
import { clouds, distance, island, type Profile, paleWood, plant, wood } from './scenery.js';
import { Shape, type Vector } from './shapes.js';

const islands: Profile[] = [
  [
    [-9, 1.5],
    [-7, 1.5],
    [-4, 0],
    [6, 0],
    [9, 1],
    [12, 1],
  ],
  [
    [15, 0],
    [18, 0],
    [22, 2],
    [31, 2],
  ],
  [
    [42, 2],
    [51.5, 2],
  ],
  [
    [53, 8],
    [60, 8],
    [62, 9],
    [70, 9],
  ],
];
const coins = [
  [3, 0.9],
  [4.5, 0.9],
  [2, 3.4],
  [6, 5.9],
  [13.5, 3.4],
  [20, 2],
  [26.5, 4.6],
  [35, 3],
  [38, 3],
  [49.5, 6],
  [51.5, 10],
  [57, 9],
];

function deck(length: number): Shape {
  const shape = new Shape();
  for (let x = 0.25 - length / 2; x < length / 2; x += 0.5) shape.box(paleWood, [x, -0.07, 0], [0.46, 0.14, 1.6]);
  return shape.box(wood, [0, -0.2, 0], [length, 0.14, 1.3]);
}

function flag(colour: string, height: number): Shape {
  const cloth = (z: number): Vector[] => [
    [0, height - 0.1, z],
    [0, height - 0.9, z],
    [1.1, height - 0.5, z],
  ];
  return new Shape()
    .turned(
      '#ffffff',
      [0, 0, 0],
      [
        [0.06, 0],
        [0.05, height],
      ],
    )
    .ball('#ffc22e', [0, height, 0], 0.12)
    .tube([cloth(-0.03), cloth(0.03)], () => colour);
}

/** Names and extras tell `levelFromMeshes` what each node is. One with no mark is solid. */
export function makeLevel(document: Document): void {
  const scene = document.createScene();
  function add(name: string, shape?: Shape, place: Vector = [0, 0, 0]): Node {
    const node = document
      .createNode(name)
      .setTranslation(place)
      .setMesh(shape?.toMesh(document) ?? null);
    scene.addChild(node);
    return node;
  }

  add('Spawn');
  const plants = new Shape();
  for (const profile of islands) {
    add('Island', island(profile));
    plant(plants, profile);
  }
  for (const [x, y] of [
    [2, 2.5],
    [6, 5],
  ] as const) {
    add('Plank', deck(2.5), [x, y, 0]);
    for (const side of [-1, 1]) plants.box(wood, [x + side, (y - 0.3) / 2, -0.75], [0.14, y + 0.1, 0.14]);
  }
  const spikes = new Shape();
  for (const x of [-0.5, 0, 0.5])
    for (const z of [-0.6, 0, 0.6])
      spikes.turned(
        '#e9e4f2',
        [x, 0, z],
        [
          [0.24, 0],
          [0.01, 0.7],
        ],
        4,
      );
  add('Spikes', spikes, [26.5, 2, 0]).setExtras({ cause: 'spikes' });
  add(
    'Mushroom',
    new Shape().turned(
      '#e8433f',
      [0, 0.5, 0],
      [
        [0.95, 0],
        [0.85, 0.25],
        [0.5, 0.45],
      ],
      10,
    ),
    [49.5, 2, 0],
  ).setExtras({ oneWay: true, launch: 28 });
  plants.turned(
    '#ffffff',
    [49.5, 2, 0],
    [
      [0.35, 0],
      [0.26, 0.5],
    ],
  );

  const face = (z: number, radius: number): Vector[] =>
    Array.from({ length: 10 }, (_, i) => [
      radius * Math.cos((i * Math.PI) / 5),
      radius * Math.sin((i * Math.PI) / 5),
      z,
    ]);
  const coin = new Shape()
    .tube([face(-0.07, 0.22), face(-0.03, 0.32), face(0.03, 0.32), face(0.07, 0.22)], () => '#ffa41c', '#ffdf4d')
    .toMesh(document);
  for (const [x, y] of coins) add('Coin', undefined, [x!, y!, 0]).setMesh(coin);
  add('Checkpoint', flag('#3fa7e8', 2.4), [44, 2, -0.7]);
  add('Goal', flag('#e8433f', 3.4), [66, 9, -0.7]);

  const raft = add('Moving raft', deck(3), [32.75, 2, 0]);
  const swing = (time: number): number[] => [36.5 - 3.75 * Math.cos(2 * Math.PI * time), 2, 0];
  addTrack(document, document.createAnimation('Raft'), 6, raft, 'translation', swing);

  add('Decor', plants);
  add('Background', distance());
  add('Sky', clouds());
}
