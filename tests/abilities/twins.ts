import { createCharacter, createWorld, queryBox } from '@surefoot/controller';
import { dedent, mirror, stage } from '@surefoot/scenarios';
import { parseAscii } from '@surefoot/levels';

/**
 * A character on the actor runtime, and its mirror image on the compiled one. After every tick they must agree, and
 * neither may overlap a solid. The frames that `run` and `until` return are the first one's.
 */
export function twins(
  text: string,
  abilities,
  { tuning = {}, tickRate = 60, at, tileSize = 16, ...options }: any = {},
) {
  const level = parseAscii(dedent(text), { tileSize });
  const staging = stage({ level: '', script: [] }, { ...level, spawn: at ?? level.spawn });
  const [hero, image] = [staging, mirror(staging)].map(({ level: own, facing }) => {
    const runtime = facing > 0 ? 'actor' : 'compiled';
    const world = createWorld(own, { tickRate });
    return createCharacter({ world, position: own.spawn, facing, abilities, tuning, runtime, ...options });
  });
  const signals = [];
  hero.on('*', (signal) => signals.push(signal));

  /** Makes a call on both. `way` is 1 for the character and -1 for its image. */
  const both = (call) => [call(hero, 1), call(image, -1)];

  function step(input: any = {}) {
    const [frame, mirrored] = both((each, way) => {
      each.world.step();
      each.step({ ...input, moveX: (input.moveX ?? 0) * way });
      const { position, velocity, state, grounded, body: box } = each;
      if (state !== 'dead' && queryBox(each.world, box).solid) throw new Error(`In a solid at ${JSON.stringify(box)}`);
      return {
        x: position.x * way + 0,
        y: position.y,
        vx: velocity.x * way + 0,
        vy: velocity.y,
        height: box.height,
        state,
        grounded,
      };
    });
    const [a, b] = [JSON.stringify(frame), JSON.stringify(mirrored)];
    if (a !== b) throw new Error(`The twins differ: ${a} and ${b}`);
    return frame;
  }

  const run = (ticks: number, input?) => Array.from({ length: ticks }, () => step(input));

  /** Steps until a tick ends in a state, or as a function asks. */
  function until(goal, input?) {
    const done = typeof goal === 'string' ? ({ state }) => state === goal : goal;
    const frames = [step(input)];
    while (!done(frames.at(-1))) {
      if (frames.length > 1000) throw new Error(`Never ${goal}: ${JSON.stringify(frames.at(-1))}`);
      frames.push(step(input));
    }
    return frames;
  }

  const heard = (type: string) => signals.filter((signal) => signal.type === type);
  return { hero, both, step, run, until, heard };
}

/** The states that some frames pass through, in order. */
export const statesOf = (frames): string[] =>
  frames.map(({ state }) => state).filter((state, i, all) => state !== all[i - 1]);

export const [left, right, up, down, jump] = [{ moveX: -1 }, { moveX: 1 }, { moveY: -1 }, { moveY: 1 }, { jump: true }];
