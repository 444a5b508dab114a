import type { Level, Rect, Shape, Tuning } from '@surefoot/controller';
import { type Mover, rangeOf } from '../../navigation/graph/movers.js';
import { Queue } from '../../navigation/graph/queue.js';
import { isFull } from '../fine/compass.js';
import type { Puzzle } from '../puzzle/puzzle.js';

const [AIR, FOOTHOLD, ROCK] = [0, 1, 2];
const UNREACHED = 0x3fffffff;
/** Heights are counted in parts of a pixel, so that a gentle slope is not rounded away. */
const PARTS = 16;

const bears = ({ pixels }: Shape): boolean => pixels.some((row) => /[#=]/.test(row));
const isUneven = ({ pixels }: Shape): boolean => pixels.some((row) => /[#=]/.test(row) && /[^#=]/.test(row));

/** The most speed that the ground can add to a jump. Infinity where a spring or a zone may do anything. */
function helpOf({ shapes, platforms = [], zones = [] }: Level, movers: readonly Mover[], { runSpeed }: Tuning): number {
  const surfaces = [...shapes, ...platforms].flatMap(({ surface }) => surface ?? []);
  if (surfaces.some(({ bounce, launch }) => bounce || launch)) return Infinity;
  if (zones.some(({ gravityScale, gravityDirection }) => gravityScale !== undefined || gravityDirection))
    return Infinity;
  const most = (speeds: number[]): number => speeds.reduce((a, b) => Math.max(a, b), 0);
  const speeds = new Map<number, number>();
  // One that eases is faster than its mean in the middle of its way.
  for (const { box, speed } of movers)
    speeds.set(box.id, (speeds.get(box.id) ?? 0) + (box.options.ease ? 2 : 1) * speed);
  const ramps = shapes.some(isUneven) || platforms.some(({ outline, angle, spin }) => outline || angle || spin);
  return (
    most([...speeds.values()]) + most(surfaces.map(({ conveyor = 0 }) => Math.abs(conveyor))) + (ramps ? runSpeed : 0)
  );
}

/** A straight line that lies over every jump: it starts `rise` above the feet, and drops by `slope` as it goes across. */
function lineOverJumps(tuning: Tuning, help: number, tileSize: number): { rise: number; slope: number } {
  const { gravity, jumpSpeed, apexSpeed, maxFallSpeed } = tuning;
  const across = tuning.runSpeed + help;
  const up = jumpSpeed * (1 + tuning.runJumpBonus) + help;
  const hang = apexSpeed > 0 ? apexSpeed / (gravity * Math.min(1, tuning.apexGravityScale)) : 0;
  const top = (up * up) / (2 * gravity) + (apexSpeed * hang) / 2 + tuning.stepHeight + tuning.height;
  // It is taken to stay at the top until it would fall at full speed.
  const falling = maxFallSpeed / (gravity * Math.min(1, tuning.fallGravityScale));
  const seconds = tuning.coyoteTime + up / gravity + 2 * hang + (tuning.ceilingHangTime ?? 0) + falling;
  const flat = across * seconds + 2 * (tuning.width + tileSize);
  const slope = Math.min(maxFallSpeed / across, top / (2 * flat));
  return { rise: top + slope * flat, slope };
}

/**
 * For a lone level with no abilities: tells whether a box may be within reach. It floods the air from the start, and
 * from each foothold on the way, as far as much better jumps than the player's would go. Hazards do not stop it.
 */
export function envelopeOf({ level, tuning, start, bounds }: Puzzle, movers: readonly Mover[]): (box: Rect) => boolean {
  const { tileSize } = level;
  const { rise, slope } = lineOverJumps(tuning, helpOf(level, movers, tuning), tileSize);
  if (!Number.isFinite(rise + slope)) return () => true;
  // A rim of one cell stands for all that lies outside.
  const [columns, rows] = [level.columns + 2, level.rows + 2];
  const within = (offset: number, count: number): number =>
    Math.max(0, Math.min(count - 1, Math.floor(offset / tileSize) + 1));
  const cellsOf = ({ x, y, width, height }: Rect, margin: number): number[] => {
    const cells: number[] = [];
    const [left, right] = [within(x - margin - bounds.x, columns), within(x + width + margin - bounds.x, columns)];
    for (let row = within(y - margin - bounds.y, rows); row <= within(y + height + margin - bounds.y, rows); row++)
      for (let column = left; column <= right; column++) cells.push(row * columns + column);
    return cells;
  };
  const terrain = new Uint8Array(columns * rows);
  const kinds = level.shapes.map((shape) => (isFull(shape) ? ROCK : bears(shape) ? FOOTHOLD : AIR));
  level.cells.forEach((value, i) => {
    const cell = (Math.floor(i / level.columns) + 1) * columns + (i % level.columns) + 1;
    terrain[cell] = kinds[value - 1] ?? AIR;
    if (terrain[cell] !== AIR) terrain[cell - columns] ||= FOOTHOLD;
  });
  for (let cell = 0; !level.openSides && cell < terrain.length; cell += columns)
    terrain[cell] = terrain[cell + columns - 1] = ROCK;
  for (const platform of level.platforms ?? [])
    for (const cell of cellsOf(rangeOf(platform), 1)) terrain[cell] ||= FOOTHOLD;

  /** By cell: how far down from the top of the rim the line is. */
  const depths = new Int32Array(terrain.length).fill(UNREACHED);
  const topOf = (cell: number): number => Math.floor(cell / columns) * tileSize * PARTS;
  const queue = new Queue();
  const enter = (cell: number, depth: number): void => {
    if (terrain[cell] === ROCK || depth > topOf(cell + columns)) return;
    const best = terrain[cell] === FOOTHOLD ? Math.min(depth, Math.floor(topOf(cell) - rise * PARTS)) : depth;
    if (best < depths[cell]!) queue.push(cell, (depths[cell] = best));
  };
  const home = cellsOf({ x: start.x, y: start.y - 1, width: 0, height: 0 }, 0)[0]!;
  // A body that starts in a wall may come out anywhere.
  if (terrain[home] === ROCK) return () => true;
  enter(home, Math.floor(topOf(home) - rise * PARTS));
  const drop = Math.floor(slope * tileSize * PARTS);
  while (queue.size > 0) {
    const depth = queue.lowest;
    const cell = queue.pop();
    if (depth > depths[cell]!) continue;
    if (cell % columns > 0) enter(cell - 1, depth + drop);
    if (cell % columns < columns - 1) enter(cell + 1, depth + drop);
    if (cell >= columns) enter(cell - columns, depth);
    if (cell < terrain.length - columns) enter(cell + columns, depth);
  }
  return (box) => cellsOf(box, 1).some((cell) => depths[cell]! < UNREACHED);
}
