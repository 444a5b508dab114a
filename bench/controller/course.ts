import {
  type Input,
  type Level,
  levelFromGrid,
  type PlatformOptions,
  type Point,
  tileShape,
  transformShape,
} from '@surefoot/controller';

export const TILE = 16;
export const ROWS = 24;
export const BODY = { width: 10, height: 14 };

export type Terrain = 'open' | 'crowded' | 'slopes';

/** 1 is solid, and 2 and 3 are 45° slopes. A floor, with posts to run into and ledges to land on and bump. */
export function courseCells(columns = 200, terrain: Terrain = 'open'): number[][] {
  const cell = (x: number, y: number): number => {
    const height = ROWS - 2 - y;
    if (height <= 0 || x === 0 || x === columns - 1) return 1;
    if (terrain === 'crowded' && height > 1)
      return Number(height === 2 ? x % 12 === 0 : height % 3 === 2 && (x + height) % 5 < 2);
    if (height === 1)
      return terrain === 'slopes' ? ([2, 1, 3][x % 5] ?? 0) : Number(x % (terrain === 'open' ? 13 : 4) === 0);
    return Number(height === 4 && x % 9 < 3);
  };
  return Array.from({ length: ROWS }, (_, y) => Array.from({ length: columns }, (_, x) => cell(x, y)));
}

/** One-way lifts that go to and fro within a jump of the floor. */
export const lifts: readonly PlatformOptions[] = Array.from({ length: 30 }, (_, i) => {
  const [x, y] = [64 + i * 100, (ROWS - 4) * TILE];
  return { x, y, width: 48, height: 8, oneWay: true, path: [{ x: x + 40, y: y - 24 }] };
});

export function courseLevel(cells: number[][], tileSize = TILE): Level {
  const slope = tileShape('slope45', tileSize);
  const legend = { 2: slope, 3: transformShape(slope, { flipX: true }) };
  return levelFromGrid(cells, { tileSize, legend, spawn: startOf(0, tileSize) });
}

/** Where the nth character's feet start: spread over the first 200 columns, in the open. */
export function startOf(index: number, tileSize = TILE): Point {
  return { x: (20.5 + ((index * 37) % 160)) * tileSize, y: (ROWS - 4) * tileSize };
}

const SCRIPT_TICKS = 512;

/** Runs right, stops, runs left, stops; and jumps about once a second, short and long in turn. */
const script: readonly Required<Pick<Input, 'moveX' | 'jump'>>[] = Array.from({ length: SCRIPT_TICKS }, (_, tick) => ({
  moveX: tick % 128 >= 116 ? 0 : tick % 256 < 128 ? 1 : -1,
  jump: tick % 64 < (tick % 128 < 64 ? 5 : 24),
}));

/** Every contender's nth character gets this input. Each starts at its own point in the script. */
export function inputAt(tick: number, index: number): (typeof script)[number] {
  return script[(tick + index * 7) % SCRIPT_TICKS]!;
}

/** Some characters on the course, in one engine. */
export interface Crowd {
  step(): void;
  feet(index: number): Point;
}

/** Throws unless every character runs, jumps and stays out of the blocks, so that no engine wins by doing nothing. */
export function checkCrowd(name: string, crowd: Crowd, count: number, cells: number[][], tileSize = TILE): void {
  const traces = Array.from({ length: count }, (): Point[] => []);
  for (let tick = 0; tick < SCRIPT_TICKS; tick++) {
    crowd.step();
    traces.forEach((trace, i) => trace.push(crowd.feet(i)));
  }
  traces.forEach((trace, i) => {
    const span = (axis: 'x' | 'y'): number =>
      Math.max(...trace.map((at) => at[axis])) - Math.min(...trace.map((at) => at[axis]));
    if (span('x') < 4 * tileSize || span('y') < 2 * tileSize) throw new Error(`${name}: character ${i} hardly moved.`);
    const inside = trace.find(
      ({ x, y }) => cells[Math.floor(y / tileSize - 0.25)]?.[Math.floor(x / tileSize)] === 1 || y > ROWS * tileSize,
    );
    if (inside) throw new Error(`${name}: character ${i} is in or under the ground at ${inside.x}, ${inside.y}.`);
  });
}
