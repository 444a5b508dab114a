import { noise, Shape, type Vector } from './shapes.js';

export const [grass, turf, rock, deepRock, wood, paleWood] = [
  '#8fd14f',
  '#5aa83f',
  '#c08a62',
  '#8d6256',
  '#8a5a36',
  '#d9a566',
];

/** Places along an island's top, as x and y. */
export type Profile = [number, number][];

export function heightOf(profile: Profile, x: number): number {
  const next = Math.max(
    1,
    profile.findIndex(([at]) => at >= x),
  );
  const [[x0, y0], [x1, y1]] = [profile[next - 1]!, profile[next]!];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** A floating island: one closed mesh, whose top follows the profile. */
export function island(profile: Profile, shape = new Shape(), z = 0): Shape {
  const [start, end] = [profile[0]![0], profile.at(-1)![0]];
  const random = noise(Math.abs(start) + 3);
  const floor = Math.min(...profile.map(([, y]) => y));
  const xs = profile.flatMap(([x], i) => {
    const length = (profile[i + 1]?.[0] ?? x) - x;
    const count = Math.max(1, Math.round(length / 1.3));
    return Array.from({ length: count }, (_, step) => x + (length * step) / count);
  });
  const rings = xs.map((x): Vector[] => {
    const [y, fullness] = [heightOf(profile, x), Math.sqrt(Math.sin((Math.PI * (x - start)) / (end - start)) + 1e-9)];
    const [front, back, keel] = [
      z + 1.1 + 0.6 * fullness + 0.15 * random(),
      z - 1.6 - 2.2 * fullness,
      floor - 1.4 - Math.min(5, (end - start) / 3) * fullness,
    ];
    const lip = y - 0.38 + 0.1 * random();
    const inset = 0.4 * fullness * random();
    return [
      [x, y, back],
      [x, y, front],
      [x, lip, front + 0.12],
      [x + inset, (2 * lip + keel) / 3 + 0.3 * random(), front - 0.1 + 0.3 * random()],
      [x - inset, keel + 0.6 * fullness * random(), z + 0.3],
      [x, lip - 0.5, back],
    ];
  });
  return shape.tube(rings, (side) => [grass, turf, rock][side] ?? deepRock, rock);
}

export function tree(shape: Shape, [x, y, z]: Vector, size: number, kind: number): void {
  shape.turned(
    wood,
    [x, y, z],
    [
      [0.2 * size, -0.4],
      [0.12 * size, 1.7 * size],
    ],
    5,
  );
  if (kind > 0) {
    for (const tier of [0, 1, 2]) {
      shape.turned(
        '#2f8f62',
        [x, y + (1 + 0.8 * tier) * size, z],
        [
          [(1.15 - 0.27 * tier) * size, 0],
          [0.01, 1.5 * size],
        ],
        7,
        0.08,
      );
    }
  } else {
    const leaves = kind < -0.55 ? '#ff9eb5' : '#6cc04a';
    shape
      .ball(leaves, [x, y + 2.3 * size, z], 1.1 * size, 0.85, 0.1, 6)
      .ball(leaves, [x + 0.8 * size, y + 1.8 * size, z + 0.3], 0.65 * size, 0.85, 0.1, 6);
  }
}

/** Trees, bushes and stones behind the play plane, and flowers in front of it. */
export function plant(shape: Shape, profile: Profile, z = 0): void {
  const [start, end] = [profile[0]![0], profile.at(-1)![0]];
  const random = noise(Math.abs(end) + 11);
  const at = (x: number, depth: number): Vector => [x, heightOf(profile, x), z + depth];
  for (let x = start + 1.6; x < end - 1.2; x += 3.6 + 1.2 * random())
    tree(shape, at(x, -2.3 + 0.3 * random()), 1.05 + 0.3 * random(), random());
  if (z !== 0) return;
  for (let x = start + 0.8; x < end - 0.8; x += 2.3 + random()) {
    shape.ball(random() > -0.2 ? turf : '#b9b4c4', at(x, -1.3), 0.38 + 0.14 * random(), 0.8, 0.14, 5);
  }
  for (let x = start + 0.6; x < end - 0.6; x += 0.9 + 0.6 * random()) {
    const [, y, depth] = at(x, 0.85 + 0.25 * random());
    shape.turned(
      turf,
      [x, y, depth],
      [
        [0.05, -0.05],
        [0.005, 0.24],
      ],
      3,
    );
    if (random() > 0)
      shape.turned(
        random() > 0 ? '#ffffff' : '#ff9eb5',
        [x, y + 0.2, depth],
        [
          [0.01, -0.03],
          [0.09, 0.03],
        ],
        5,
      );
  }
}

/** Mountains, far islands and clouds, which the fog sets apart. */
export function distance(): Shape {
  const [shape, random] = [new Shape(), noise(5)];
  for (let x = -70; x < 150; x += 15 + 5 * random()) {
    const [z, top] = [-72 + 16 * random(), 7 + 7 * random()];
    shape
      .turned(
        '#5f7fc0',
        [x, top, z],
        [
          [26, -42],
          [12, -17],
          [3.6, -5],
        ],
        6,
        0.12,
      )
      .turned(
        '#ffffff',
        [x, top, z],
        [
          [4.4, -5.6],
          [0.1, 0.6],
        ],
        6,
        0.12,
      );
  }
  for (let x = -26; x < 110; x += 21 + Math.round(4 * random())) {
    const [y, z] = [Math.round(1 + 3 * random()), -28 + 5 * random()];
    const profile: Profile = [
      [x, y],
      [x + 8, y],
    ];
    plant(island(profile, shape, z), profile, z);
  }
  return shape;
}

export function clouds(): Shape {
  const [shape, random] = [new Shape(), noise(8)];
  for (let x = -50; x < 130; x += 3.4)
    shape.ball('#ffffff', [x, -12.5 + random(), -24 + 19 * random()], 5 + 1.5 * random(), 0.5, 0.06, 7);
  for (let x = -40; x < 130; x += 19) {
    const [y, z] = [14 + 4 * random(), -44 + 8 * random()];
    for (const side of [-1, 0, 1])
      shape.ball('#ffffff', [x + side * 2.6, y - Math.abs(side) * 0.4, z], side ? 1.9 : 2.8, 0.5, 0.06, 6);
  }
  return shape;
}
