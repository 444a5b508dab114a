import { createCharacter, createWorld, type Input, presets } from '@surefoot/controller';
import { parseAscii } from '@surefoot/levels';
import { dedent } from '@surefoot/scenarios';

export const runtimes = ['actor', 'compiled'] as const;
export const right = { moveX: 1 };
export const left = { moveX: -1 };
export const jump = { jump: true };

export const levelOf = (text: string, tileSize = 16) => parseAscii(dedent(text), { tileSize });

/** Sixty columns of open air. At 16 px the character starts at (40, 160), on the floor. */
export const field = (entities = ''): string =>
  `[map]\n${`${'.'.repeat(60)}\n`.repeat(9)}..P${'.'.repeat(57)}\n${'#'.repeat(60)}\n[entities]\n${entities}`;

/** A character alone in a text level. `tuning` is laid over `presets.starter`. */
export function rig(runtime, text: string, { tuning = {}, tileSize = 16, tickRate = 60, ...options }: any = {}) {
  const level = levelOf(text, tileSize);
  const world = createWorld(level, { tickRate });
  const start = { world, position: level.spawn, tuning: { ...presets.starter, ...tuning }, runtime, ...options };
  const hero = createCharacter(start);
  const signals: any[] = [];
  hero.on('*', (signal) => signals.push(signal));

  function step(input?: Input) {
    world.step();
    hero.step(input);
    const { position, velocity, state, grounded, contacts } = hero;
    return { ...position, vx: velocity.x, vy: velocity.y, state, grounded, contacts };
  }

  /** Returns what each tick ended with. */
  const run = (ticks: number, input?: Input) => Array.from({ length: ticks }, () => step(input));

  /** Steps until a tick ends as `done` asks, and returns what each tick ended with. */
  function until(done: (frame: ReturnType<typeof step>) => boolean, input?: Input) {
    const frames = [step(input)];
    while (!done(frames.at(-1))) {
      if (frames.length > 3000) throw new Error(`Never true: ${done.toString()}. ${JSON.stringify(frames.at(-1))}`);
      frames.push(step(input));
    }
    return frames;
  }

  /** Holds jump for so many ticks, and returns how far the feet rise before they land again. */
  function jumpHeight(held = Infinity, input: Input = {}): number {
    const { y } = hero.position;
    const first = held === Infinity ? [] : run(held, { ...input, ...jump });
    const rest = until(({ grounded }) => grounded, { ...input, jump: held === Infinity });
    return y - Math.min(...[...first, ...rest].map((frame) => frame.y));
  }

  const heard = (type: string) => signals.filter((signal) => signal.type === type);
  return { level, world, hero, signals, step, run, until, jumpHeight, heard };
}
