/** The gradient of a top that is flat or exactly one of the standard slopes. `tops` has a row for each column in use. */
export function straightGradient(tops: readonly number[]): number | undefined {
  if (tops.every((row) => row === tops[0])) return 0;
  // Full columns may lie under the next cell of a steep slope, so they say nothing of its line.
  const open = tops.filter((row) => row > 0);
  return [1, -1, 2, -2, 0.5, -0.5].find((rise) => {
    const run = rise % 1 ? 2 : 1;
    return open.length > 2 && open.every((row, x) => x < run || open[x - run]! - row === rise * run);
  });
}

/** Columns on each side that a fit looks at. Fewer would read pixel stairs as steps, more would flatten curves. */
const REACH = 4;

/**
 * Fits a gradient to each column of a shape that states none. `tops` holds the row of each column's
 * highest pixel, or -1 where it has none. Cliffs split the surface, so that a step stays flat on both sides.
 */
export function fitGradients(tops: Int16Array): Float64Array {
  const top = (column: number): number => tops[column] ?? -1;
  const rise = (column: number): number =>
    top(column) < 0 || top(column + 1) < 0 ? 0 : Math.abs(top(column) - top(column + 1));
  const joined = (column: number): boolean =>
    top(column) >= 0 && top(column + 1) >= 0 && rise(column) <= 2 * Math.max(rise(column - 1), rise(column + 1)) + 1;

  return Float64Array.from(tops, (_, column) => {
    let from = column;
    let to = column;
    while (from > column - REACH && joined(from - 1)) from--;
    while (to < column + REACH && joined(to)) to++;
    const gradient = to === from ? 0 : (top(from) - top(to)) / (to - from);
    // A 45° slope drawn a pixel off must not turn too steep to walk.
    const size = Math.abs(gradient);
    return size > 1 && size <= 1.25 ? Math.sign(gradient) : gradient;
  });
}
