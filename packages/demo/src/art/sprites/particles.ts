import { Bitmap } from '../bitmap.js';

const white = { '#': 0xffffff };

function puff(size: number): Bitmap {
  const radius = size / 2;
  return new Bitmap(size, size).ellipse(radius, radius, radius, radius, (u, v) => (u + v > 0.7 ? 0xd8d4e6 : 0xffffff));
}

function ring(size: number): Bitmap {
  const radius = size / 2;
  const inner = 1 - (size < 20 ? 2 : 1.1) / radius;
  return new Bitmap(size, size).ellipse(radius, radius, radius, radius, (u, v) =>
    Math.hypot(u, v) > inner ? 0xffffff : undefined,
  );
}

function glow(size: number): Bitmap {
  const light = new Bitmap(size, size);
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const nearness = 1 - Math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2);
      if (nearness > 0) light.set(x, y, 0xffffff, Math.ceil(nearness * 3) * 26);
    }
  }
  return light;
}

/** White shapes to be tinted. Those with several frames play them once over a particle's life. */
export const particles = {
  dot: [Bitmap.fromText(['#'], white)],
  chip: [2, 2, 1].map((size) => new Bitmap(size, size).fill(0, 0, size, size, 0xffffff)),
  puff: [4, 6, 5, 4, 2, 1].map(puff),
  orb: [8, 7, 6, 5, 4, 2].map(puff),
  ring: [8, 14, 20, 24, 28].map(ring),
  spark: [['..#..', '..#..', '#####', '..#..', '..#..'], ['.#.', '###', '.#.'], ['#']].map((rows) =>
    Bitmap.fromText(rows, white),
  ),
  chevron: [Bitmap.fromText(['..#..', '.#.#.', '#...#'], white)],
  glow: [glow(30)],
};
