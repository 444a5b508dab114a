import type { Jump, Report } from '../../solver/index.js';
import { cellOf, type Layout } from './map.js';
import { some, ticksOf } from './table.js';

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
  layout: Layout,
  { findings, graph }: Report,
  tight: readonly TightJump[],
  least: number,
): string[] {
  const widest = graph!.widestWindow;
  const ways = findings.flatMap((finding) => {
    if (finding.type !== 'goal' || !finding.reached || !finding.jumps?.length) return [];
    const jumps = finding.jumps.map(
      ({ position, window }) => `  at cell ${cellOf(layout, position)}: ${ticksOf(window, widest)}`,
    );
    return [`The windows of the jumps on the most forgiving way to ${finding.id}:`, ...jumps];
  });
  const verdicts = tight.map(
    ({ position, window, targets }) =>
      `Too tight: the jump at cell ${cellOf(layout, position)} has a window of ${ticksOf(window, widest)}, ` +
      `and --min-window is ${least}. It is on the best way to ${some(targets)}.`,
  );
  return indented([
    ...ways,
    ...(tight.length > 0 ? verdicts : [`No way needs a jump with a window under ${ticksOf(least, Infinity)}.`]),
  ]);
}

export const trapId = (index: number): string => `stuck-${index + 1}`;

export function trapLines(layout: Layout, { traps }: Report): string[] {
  if (!traps) return indented(['Traps were not looked for: the graph has no way to a goal to compare with.']);
  if (traps.length === 0) return indented(['No trap was found. That is no proof: an unusual move may lead into one.']);
  const lines = traps.map(({ area, position }, index) => {
    const first = cellOf(layout, { x: area.x, y: area.y + 1 });
    const last = cellOf(layout, { x: area.x + area.width - 1, y: area.y + area.height });
    return `Trap ${index + 1}: entered at cell ${cellOf(layout, position)}. The player is then kept to cells ${first} to ${last}.`;
  });
  return indented([
    ...lines,
    'Proved: a player can get in. --replays FOLDER saves the way.',
    'Suspected: there is no way on. The search found none to a goal, and no death that helps.',
  ]);
}
