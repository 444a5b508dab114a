import { partsOf } from '../collision/mask.js';
import type { Rect } from '../geometry.js';
import type { Shape } from '../level/level.js';
import { type CollisionSource, gatherFrom } from '../world/source.js';

/** One thing that a source reported: the box of a shape's pixels of one kind, or a plain box. */
export interface Reported extends Rect {
  readonly shape: Shape | undefined;
}

/** What a source said of one box, by a key that is equal for equal things. */
export type Answer = ReadonlyMap<string, Reported>;

/** A report that the world would refuse, as opposed to an error of the source's own. */
export class BadReport extends Error {}

export const describe = ({ x, y, width, height }: Rect): string => `${width} × ${height} at (${x}, ${y})`;

/** Has the world's own collector judge a report, so that the two cannot disagree. */
function vet(source: CollisionSource, query: CollisionSource['query']): void {
  try {
    const nowhere = { left: 0, top: 0, right: 1, bottom: 1, add() {} };
    gatherFrom({ tileSize: source.tileSize, bounds: source.bounds, query }, nowhere);
  } catch (error) {
    throw new BadReport((error as Error).message);
  }
}

/** Returns the function that asks a source about a box. */
export function interviewer(source: CollisionSource): (box: Rect) => Answer {
  const byText = new Map<string, number>();
  const byObject = new WeakMap<Shape, number>();

  function idOf(shape: Shape): number {
    if (!byObject.has(shape)) {
      const text = JSON.stringify(shape);
      if (!byText.has(text)) byText.set(text, byText.size);
      byObject.set(shape, byText.get(text)!);
    }
    return byObject.get(shape)!;
  }

  return (box) => {
    const answer = new Map<string, Reported>();
    const result: unknown = source.query(
      { ...box },
      {
        shape(x, y, shape) {
          vet(source, (_, found) => found.shape(x, y, shape));
          for (const { kind, left, top, right, bottom } of partsOf(shape)) {
            const part = { x: x + left, y: y + top, width: right - left, height: bottom - top, shape };
            answer.set(`${x} ${y} ${kind} ${left} ${top} ${bottom} ${idOf(shape)}`, part);
          }
        },
        box(x, y, width, height, kind) {
          vet(source, (_, found) => found.box(x, y, width, height, kind));
          answer.set(JSON.stringify([x, y, width, height, kind ?? {}]), { x, y, width, height, shape: undefined });
        },
      },
    );
    if (result instanceof Promise) {
      result.catch(() => {});
      throw new BadReport('query returned a promise; it must report everything before it returns.');
    }
    return answer;
  };
}
