import type { RoomMap } from '../../room-map.js';
import type { Jump, Report } from '../../solver/index.js';
import { cellOf, some, ticksOf } from './table.js';

/** A jump that is too hard, with the ids of the targets whose best ways need it. */
export interface TightJump extends Jump {
  readonly targets: string[];
}

export function tightJumps({ findings }: Report, least: number): TightJump[] {
  const tight = new Map<string, TightJump>();
  for (const finding of findings) {
    for (const jump of (finding.reached && finding.jumps) || []) {
      if (jump.window >= least) continue;
      const key = JSON.stringify(jump);
      if (!tight.has(key)) tight.set(key, { ...jump, targets: [] });
      tight.get(key)!.targets.push(finding.id);
    }
  }
  return [...tight.values()];
}

const indented = (lines: readonly string[]): string[] => ['', ...lines.map((line) => `  ${line}`)];

export function windowLines(
  map: RoomMap,
  { findings }: Report,
  tight: readonly TightJump[],
  least: number,
  widest: number,
): string[] {
  const ways = findings.flatMap((finding) => {
    if (finding.type !== 'goal' || !finding.reached || !finding.jumps?.length) return [];
    const jumps = finding.jumps.map(
      ({ position, window }) => `  at cell ${cellOf(map, position)}: ${ticksOf(window, widest)}`,
    );
    return [`The windows of the jumps on the most forgiving way to ${finding.id}:`, ...jumps];
  });
  const verdicts = tight.map(
    ({ position, window, targets }) =>
      `Too tight: the jump at cell ${cellOf(map, position)} has a window of ${ticksOf(window, widest)}, ` +
      `and --min-window is ${least}. It is on the best way to ${some(targets)}.`,
  );
  const unmeasured = findings.filter((finding) => finding.reached && !finding.jumps).map(({ id }) => id);
  const which = findings.every((finding) => finding.reached && finding.jumps) ? 'way' : 'way that was measured';
  return indented([
    ...ways,
    ...(tight.length > 0 ? verdicts : [`No ${which} needs a jump with a window under ${ticksOf(least, Infinity)}.`]),
    ...(unmeasured.length > 0 ? [`Not measured: the jumps on the way to ${some(unmeasured)}.`] : []),
  ]);
}

export const trapId = (index: number): string => `stuck-${index + 1}`;

export function trapLines(map: RoomMap, { traps, complete }: Report): string[] {
  if (!traps) return indented(['Traps were not looked for: the graph has no way to a goal to compare with.']);
  if (traps.length === 0 && !complete) return indented(['The search for traps did not finish, so the check fails.']);
  if (traps.length === 0) return indented(['No trap was found. That is no proof: an unusual move may lead into one.']);
  const lines = traps.map(({ area, places, position, changes }, index) => {
    const rooms = [...new Set(places.map((place) => map.cellAt(place).room))];
    const first = cellOf(map, { x: area.x, y: area.y + 1 }, rooms[0]);
    const last = cellOf(map, { x: area.x + area.width - 1, y: area.y + area.height }, rooms[0]);
    const within = rooms.length > 1 ? `the rooms ${rooms.join(', ')}` : `cells ${first} to ${last}`;
    const causes = changes.map(({ id, state, x, y, width, height }) => {
      const cell = cellOf(map, { x: x + width / 2, y: y + height });
      return `${id} ${state === 'idle' ? '' : `${state} `}at cell ${cell}`;
    });
    const cause = causes.length > 0 ? `, with ${causes.join(' and ')}` : '';
    return `Trap ${index + 1}: entered at cell ${cellOf(map, position)}${cause}. The player is then kept to ${within}.`;
  });
  return indented([
    ...lines,
    'Proved: a player can get in. --replays FOLDER saves the way.',
    'Suspected: there is no way on. The search found none to a goal, and no death that helps.',
  ]);
}
