import type { Level, Point } from '@surefoot/controller';
import type { Finding, Progress, Reached, Report } from '../../solver/index.js';

const count = (number: number): string => number.toLocaleString('en-US');

export function effort({ states, ticks, budget }: Progress): string {
  return `${count(states)} states in ${count(ticks)} ticks, of a budget of ${count(budget)}`;
}

/** The cell, counted from 0 at the top left, that holds feet at this point. */
export function cellOf({ origin, tileSize }: Level, { x, y }: Point): string {
  return `${Math.floor((x - origin.x) / tileSize)},${Math.ceil((y - origin.y) / tileSize) - 1}`;
}

export const ticksOf = (window: number, widest: number): string =>
  window >= widest ? `${window} ticks or more` : window === 1 ? '1 tick' : `${window} ticks`;

function tightestOf(level: Level, { jumps, window }: Reached, widest: number): string {
  if (!jumps) return 'jumps not measured: the way needs an enemy, or things collected first';
  const tightest = jumps.find((jump) => jump.window === window);
  if (!tightest) return 'no jump';
  const where = tightest.window < widest ? `, at cell ${cellOf(level, tightest.position)}` : '';
  return `tightest jump: ${ticksOf(tightest.window, widest)}${where}`;
}

function rowOf(level: Level, { graph }: Report, finding: Finding): string[] {
  const { id, name, x, y, width, height } = finding;
  const head = [name ? `${id} (${name})` : id, cellOf(level, { x: x + width / 2, y: y + height })];
  if (finding.reached) {
    const time = `in ${finding.seconds.toFixed(1)} s`;
    return [...head, 'reached', graph ? `${time.padEnd(9)}  ${tightestOf(level, finding, graph.widestWindow)}` : time];
  }
  const { distance, position } = finding.closest;
  return [...head, 'not found', `closest: ${Math.round(distance)} px away, at cell ${cellOf(level, position)}`];
}

/** A line for each target, and the verdict. */
export function tableOf(level: Level, report: Report, abilities: readonly string[]): string[] {
  const { findings, reached, targets, ticks, budget } = report;
  if (targets === 0) return ['  It has no goal, checkpoint or coin to look for.'];
  const rows = [['Target', 'Cell', 'Result', ''], ...findings.map((finding) => rowOf(level, report, finding))];
  const widths = [0, 1, 2].map((column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const lines = rows.map((row) => row.map((text, column) => text.padEnd(widths[column] ?? 0)).join('  '));
  lines.push('', `Reached ${reached} of ${targets}. Searched ${effort(report)}.`);
  if (report.complete === false)
    lines.push('The budget ended before the whole graph was built. Try a larger --budget.');
  if (!findings.some(({ type }) => type === 'goal')) lines.push('The level has no goal.');
  if (reached < targets) {
    const why =
      ticks >= budget
        ? 'a larger --budget may find a way'
        : 'near states are merged, so a very exact way can be missed';
    lines.push(`"Not found" is no proof: ${why}.`);
    const hasLadders = [...level.shapes, ...(level.zones ?? [])].some(({ tag }) => tag === 'ladder');
    if (hasLadders && !abilities.includes('ladder')) {
      lines.push(`It has ladders, which need an ability: try --abilities ${[...abilities, 'ladder'].join(',')}.`);
    }
  }
  return lines.map((line) => `  ${line}`.trimEnd());
}
