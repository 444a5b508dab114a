import type { Point } from '@surefoot/controller';
import type { RoomMap } from '../../room-map.js';
import type { Finding, Progress, Reached, Report } from '../../solver/index.js';

const count = (number: number): string => number.toLocaleString('en-US');

export function effort({ states, ticks, budget }: Progress): string {
  return `${count(states)} states in ${count(ticks)} ticks, of a budget of ${count(budget)}`;
}

export function cellOf(map: RoomMap, feet: Point, inRoom?: string): string {
  const { column, row, room } = map.cellAt(feet, inRoom);
  return `${column},${row}${room === undefined ? '' : ` of ${room}`}`;
}

export const ticksOf = (window: number, widest: number): string =>
  window >= widest ? `${window} ticks or more` : window === 1 ? '1 tick' : `${window} ticks`;

function tightestOf(map: RoomMap, { jumps, window }: Reached, widest: number): string {
  if (!jumps) return 'jumps not measured: the way needs an enemy, or things collected first';
  const tightest = jumps.find((jump) => jump.window === window);
  if (!tightest) return 'no jump';
  const where = tightest.window < widest ? `, at cell ${cellOf(map, tightest.position)}` : '';
  return `tightest jump: ${ticksOf(tightest.window, widest)}${where}`;
}

function rowOf(map: RoomMap, finding: Finding, widest: number | undefined): string[] {
  const { id, name, x, y, width, height } = finding;
  const head = [name ? `${id} (${name})` : id, cellOf(map, { x: x + width / 2, y: y + height }, finding.room)];
  if (finding.reached) {
    const time = `in ${finding.seconds.toFixed(1)} s`;
    return [...head, 'reached', widest ? `${time.padEnd(9)}  ${tightestOf(map, finding, widest)}` : time];
  }
  const { distance, position } = finding.closest;
  return [...head, 'not found', `closest: ${Math.round(distance)} px away, at cell ${cellOf(map, position)}`];
}

/** A line for each target, and the verdict. `widest` is given if windows were measured. */
export function tableOf(map: RoomMap, report: Report, abilities: readonly string[], widest?: number): string[] {
  const { findings, reached, targets, ticks, budget } = report;
  if (targets === 0) return ['  It has no goal, checkpoint or coin to look for.'];
  const rows = [['Target', 'Cell', 'Result', ''], ...findings.map((finding) => rowOf(map, finding, widest))];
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
    const hasLadders = map.rooms
      .flatMap((level) => [...level.shapes, ...(level.zones ?? [])])
      .some(({ tag }) => tag === 'ladder');
    if (hasLadders && !abilities.includes('ladder')) {
      lines.push(`It has ladders, which need an ability: try --abilities ${[...abilities, 'ladder'].join(',')}.`);
    }
  }
  return lines.map((line) => `  ${line}`.trimEnd());
}

/** The rooms and gains on the way to the goal, or as far as the search came and what would lead on. */
export function journeyLines(map: RoomMap, { findings, journey }: Report): string[] {
  const { rooms, gains, wouldOpen } = journey!;
  const goals = findings.filter(({ type }) => type === 'goal');
  const done = goals.some(({ reached }) => reached);
  const lines = [
    done
      ? `The way to the goal: ${rooms.join(' > ')}.`
      : `The last room reached: ${rooms.at(-1)}${rooms.length > 1 ? `, by ${rooms.join(' > ')}` : ''}.`,
  ];
  if (gains.length > 0) lines.push(done ? 'It needs these, in this order:' : 'Gained on the way there, in this order:');
  for (const [index, { id, ability, room, x, y, width, height }] of gains.entries()) {
    const cell = cellOf(map, { x: x + width / 2, y: y + height }, room);
    lines.push(`  ${index + 1}. ${ability ? `${ability} (${id})` : id}, at cell ${cell}`);
  }
  for (const { ability, targets } of wouldOpen)
    lines.push(`The ability ${ability} would open the way to ${some(targets)}.`);
  if (wouldOpen.length === 0 && findings.some(({ reached }) => !reached))
    lines.push('No built-in ability was found to open the way.');
  return ['', ...lines.map((line) => `  ${line}`)];
}

export const some = (ids: readonly string[]): string =>
  ids.length > 3 ? `${ids.slice(0, 2).join(', ')} and ${ids.length - 2} more` : ids.join(', ');
