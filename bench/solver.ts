// The solver's time and peak memory.
import { gameOptionsFor, type LevelDocument } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';
import { solve } from '@surefoot/levels/solver';
import { type Row, rounded, runTables, screens, timed } from './search/cases.js';

/** With a coin in the top left corner, far above any jump. */
function withLostCoin(level: LevelDocument): LevelDocument {
  return { ...level, entities: [...(level.entities ?? []), { type: 'coin', x: 0, y: 0, width: 16, height: 16 }] };
}

function solving(level: LevelDocument, more = {}): Row {
  const [{ reached, targets, ticks }, seconds] = timed(() => solve({ ...gameOptionsFor(level), ...more }));
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  return { reached: `${reached} of ${targets}`, ticks, seconds: rounded(seconds), 'peak MB': peak };
}

runTables(import.meta.url, [
  {
    'One screen': () => solving(screens(1)),
    '1-1': () => solving(shippedLevel('1-1')),
    '1-1, a coin out of reach': () => solving(withLostCoin(shippedLevel('1-1'))),
    '1-1, with traps and windows': () => solving(shippedLevel('1-1'), { traps: true, graph: true }),
    '2-3 (moving platforms)': () => solving(shippedLevel('2-3')),
    '3-3 (enemies, shots, doors)': () => solving(shippedLevel('3-3')),
  },
]);
