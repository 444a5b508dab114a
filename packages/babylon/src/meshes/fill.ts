import type { Point } from '@surefoot/controller';

/** Its sign tells which way round the loop runs. */
export function areaOf(loop: readonly Point[]): number {
  return loop.reduce((sum, a, i) => sum + (a.x * loop.at(i - 1)!.y - loop.at(i - 1)!.x * a.y) / 2, 0);
}

export function contains(loop: readonly Point[], { x, y }: Point): boolean {
  return loop.reduce((inside, a, i) => {
    const b = loop.at(i - 1)!;
    return a.x > x !== b.x > x && y > a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x) ? !inside : inside;
  }, false);
}

/**
 * Makes polygons of loops. One that lies inside another and runs the other way round is a hole in it, such as a
 * tunnel. One that runs the same way is only an overlapping part.
 */
export function polygonsOf(loops: readonly Point[][]): Point[][] {
  const outers: { loop: Point[]; area: number; holes: Point[][] }[] = [];
  const sized = loops.map((loop) => ({ loop, area: areaOf(loop) }));
  for (const { loop, area } of sized.sort((a, b) => Math.abs(b.area) - Math.abs(a.area))) {
    const around = outers.findLast(
      (outer) =>
        outer.area * area < 0 &&
        loop.every((point) => contains(outer.loop, point)) &&
        !outer.holes.some((hole) => contains(hole, loop[0]!)),
    );
    if (around) around.holes.push(loop);
    else outers.push({ loop, area, holes: [] });
  }
  return outers.map(({ loop, holes }) => {
    // The way to each hole and back is upright, or level above the polygon, so that it fills no pixel.
    const y = loop.reduce((top, point) => Math.min(top, point.y), Infinity);
    return holes.length
      ? [loop, ...holes].flatMap((ring) => [{ x: ring[0]!.x, y }, ...ring, ring[0]!, { x: ring[0]!.x, y }])
      : loop;
  });
}
