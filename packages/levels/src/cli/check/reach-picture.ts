import type { LevelDocument } from '../../document.js';
import type { Report } from '../../solver/index.js';
import { colours, Picture } from '../picture.js';
import { pngOf, scaleFor } from '../render.js';

const REACHED = 0x1d5145;
const MISSED = 0xff3df2;

/** The level as `render` draws it, with the air that the body was in tinted, and a frame round what was not found. */
export function reachPicture(level: LevelDocument, { reach, findings }: Report): Buffer {
  const scale = scaleFor(level, undefined);
  const { cells, cellSize, columns } = reach;
  const picture = new Picture(level, scale, (x, y) =>
    cells[Math.floor(y / cellSize) * columns + Math.floor(x / cellSize)] ? REACHED : colours.empty,
  );
  for (const finding of findings) {
    if (finding.reached) continue;
    for (const margin of [3 / scale, 4 / scale]) {
      const size = { width: finding.width + 2 * margin, height: finding.height + 2 * margin };
      picture.paintBox({ x: finding.x - margin, y: finding.y - margin, ...size }, MISSED, 0);
    }
    const { x, y } = finding.closest.position;
    picture.paintBox({ x: x - 2 / scale, y: y - 4 / scale, width: 4 / scale, height: 4 / scale }, MISSED, 1);
  }
  return pngOf(picture);
}
