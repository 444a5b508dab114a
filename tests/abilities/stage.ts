import { createCharacter, createWorld } from '@surefoot/controller';
import { parseAscii } from '@surefoot/levels';

export const runtimes = ['actor', 'compiled'] as const;

/** A character in a level drawn as rows, with every signal that it sends. */
export function stage(rows: string[], abilities, runtime, { tuning = {}, tickRate = 60, at } = {}) {
  const level = parseAscii(rows.join('\n'));
  const world = createWorld(level, { tickRate });
  const hero = createCharacter({ world, position: at ?? level.spawn, abilities, tuning, runtime });
  const signals = [];
  hero.on('*', (signal) => signals.push(signal));
  function play(input = {}, ticks = 1) {
    for (let i = 0; i < ticks; i++) {
      world.step();
      hero.step(input);
    }
  }
  /** Plays until a condition holds, and returns the ticks that it took. */
  function until(input, condition: () => boolean): number {
    for (let ticks = 0; ticks < 1000; ticks++) {
      if (condition()) return ticks;
      play(input);
    }
    throw new Error(`Never true: ${condition.toString()}`);
  }
  const sent = (type: string) => signals.filter((signal) => signal.type === type);
  return { world, hero, play, until, sent, jumps: () => sent('jumped').map(({ kind }) => kind) };
}

export const times = (count: number, row: string): string[] => Array.from({ length: count }, () => row);
