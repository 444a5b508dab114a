// The solver's time and peak memory.
import { gameOptionsFor, type LevelDocument } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';
import { solve } from '@surefoot/levels/solver';
import { type Row, rounded, runTables, screens, timed } from './search/cases.js';

/** With one more coin, in a row of the third column. */
function withCoin(level: LevelDocument, row: number): LevelDocument {
  const coin = { type: 'coin', x: 32, y: 16 * row, width: 16, height: 16 };
  return { ...level, entities: [...(level.entities ?? []), coin] };
}

function solving(level: LevelDocument, more = {}): Row {
  const started = performance.now();
  const [{ reached, targets, ticks }, cpu] = timed(() => solve({ ...gameOptionsFor(level), ...more }));
  const seconds = rounded((performance.now() - started) / 1000);
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  return { reached: `${reached} of ${targets}`, ticks, seconds, 'CPU seconds': rounded(cpu), 'peak MB': peak };
}

runTables(import.meta.url, [
  {
    'One screen': () => solving(screens(1)),
    '1-1': () => solving(shippedLevel('1-1')),
    '1-1, a coin far out of reach': () => solving(withCoin(shippedLevel('1-1'), 0)),
    '1-1, a coin just out of reach': () => solving(withCoin(shippedLevel('1-1'), 13)),
    '1-1, with traps and windows': () => solving(shippedLevel('1-1'), { traps: true, graph: true }),
    '2-3 (moving platforms)': () => solving(shippedLevel('2-3')),
    '3-3 (enemies, shots, doors)': () => solving(shippedLevel('3-3')),
  },
]);
