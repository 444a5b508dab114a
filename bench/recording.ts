/** What the inspector's recording adds to a tick, and whether its memory stays flat. Run with --expose-gc. */
import { createCharacter, createLoop, createWorld, type Input, type Subject } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { recordHistory } from '@surefoot/inspector';
import { gameOptionsFor } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';

type Runtime = 'actor' | 'compiled';

const ROUNDS = 15;
const TICKS = 6000;

const level = shippedLevel('1-1');
/** Runs to and fro, with a short or a long jump every second. */
const inputs: Input[] = Array.from({ length: 600 }, (_, tick) => ({
  moveX: tick < 300 ? 1 : -1,
  jump: tick % 60 < (tick % 120 < 60 ? 20 : 5),
}));

/** Returns the function that plays so many ticks, and gives the µs of processor time that each took. */
function rig(kind: 'game' | 'character', runtime: Runtime, recorded: boolean): (ticks: number) => number {
  let subject: Subject;
  if (kind === 'game') subject = createGame({ ...gameOptionsFor(level), runtime });
  else {
    const hero = (subject = createCharacter({ world: createWorld(level), position: level.spawn, runtime }));
    hero.on('died', () => hero.respawn(level.spawn));
  }
  let tick = 0;
  const loop = createLoop({
    step() {
      if (kind === 'character') subject.world.step();
      subject.step(inputs[tick++ % inputs.length]);
    },
  });
  if (recorded) recordHistory(subject, { loop });
  return (ticks) => {
    const start = process.cpuUsage();
    for (let i = 0; i < ticks; i++) loop.step();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / ticks;
  };
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1]!;

function megabytes(): number {
  if (!globalThis.gc) throw new Error('Run this with --expose-gc, as `npm run bench` does.');
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}

// This goes first, while the heap holds nothing of other runs.
const before = megabytes();
const play = rig('game', 'actor', true);
const memory: Record<string, object> = {};
for (let ticks = 10_000; ticks <= 100_000; ticks += 10_000) {
  play(10_000);
  memory[`${ticks} ticks`] = { 'MB held by the game and its history': Number((megabytes() - before).toFixed(2)) };
}
console.table(memory);

const costs: Record<string, object> = {};
for (const kind of ['game', 'character'] as const) {
  for (const runtime of ['actor', 'compiled'] as const) {
    const [bare, recorded] = [rig(kind, runtime, false), rig(kind, runtime, true)];
    for (const play of [bare, recorded]) play(5 * TICKS);
    // In turns, so that a busy machine slows both alike.
    const rounds = Array.from({ length: ROUNDS }, () => [bare(TICKS), recorded(TICKS)] as const);
    costs[`${kind}, ${runtime}`] = {
      'µs a tick': Number(median(rounds.map(([without]) => without)).toFixed(2)),
      recorded: Number(median(rounds.map(([, withIt]) => withIt)).toFixed(2)),
      ratio: Number(median(rounds.map(([without, withIt]) => withIt / without)).toFixed(2)),
    };
  }
}
console.table(costs);
