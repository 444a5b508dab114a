import type { Point } from '@surefoot/controller';
import type { LevelDocument } from '../../document.js';
import type { Report } from '../../solver/index.js';
import { colours, Picture } from '../picture.js';
import { pngOf, scaleFor } from '../render.js';

const REACHED = 0x1d5145;
const MISSED = 0xff3df2;
const WALK = 0x9fb4d8;
const TRAP = 0xff8c1a;

const colourOf = (window: number): number => (window < 4 ? 0xff4d4d : window < 8 ? 0xffd93d : 0x5ee06a);

/** The level as `render` draws it, with the air that the body was in, the graph, and what was not found or is a trap. */
export function reachPicture(level: LevelDocument, { reach, findings, graph, traps = [] }: Report): Buffer {
  const scale = scaleFor(level, undefined);
  const { cells, cellSize, columns } = reach;
  const picture = new Picture(level, scale, (x, y) =>
    cells[Math.floor(y / cellSize) * columns + Math.floor(x / cellSize)] ? REACHED : colours.empty,
  );
  const dot = ({ x, y }: Point, size: number, colour: number): void =>
    picture.paintBox(
      { x: x - size / 2 / scale, y: y - size / scale, width: size / scale, height: size / scale },
      colour,
      1,
    );
  // The tightest last, so that they lie on top.
  for (const { path, window } of [...(graph?.moves ?? [])].sort((a, b) => (b.window ?? 1e9) - (a.window ?? 1e9))) {
    const line = path.map(({ x, y }) => ({ x, y: y - 2 / scale }));
    picture.paintLine(line, window === undefined ? WALK : colourOf(window), window === undefined ? 0.4 : 0.8);
  }
  for (const place of graph?.places ?? []) dot(place, 2, colours.spawn);
  for (const { area, places, position } of traps) {
    picture.paintBox(area, TRAP, 0.25);
    for (const place of places) dot(place, 3, TRAP);
    dot(position, 6, TRAP);
  }
  for (const finding of findings) {
    if (finding.reached) continue;
    for (const margin of [3 / scale, 4 / scale]) {
      const size = { width: finding.width + 2 * margin, height: finding.height + 2 * margin };
      picture.paintBox({ x: finding.x - margin, y: finding.y - margin, ...size }, MISSED, 0);
    }
    dot(finding.closest.position, 4, MISSED);
  }
  return pngOf(picture);
}
