import type { Frame } from './scenario.js';
import { type Cast, castFor, perform, type Staging } from './stage.js';

/** Starts watching a cast. Each call of the result gives the present frame, with the signals since the last. */
export function watch({ world, character }: Cast): () => Frame {
  const heard: { readonly type: string }[] = [];
  character.on('*', (signal) => heard.push(signal));
  return () => {
    const { state, position, previous, velocity, grounded, contacts } = character;
    const [first] = world.platforms;
    return {
      state,
      x: position.x,
      y: position.y,
      dx: position.x - previous.x,
      dy: position.y - previous.y,
      vx: velocity.x,
      vy: velocity.y,
      grounded,
      wall: Number(contacts.right) - Number(contacts.left),
      ceiling: contacts.ceiling,
      platform: contacts.platform,
      along: first ? position.x - first.x - first.width / 2 : 0,
      below: first ? position.y - first.y : 0,
      signals: heard.splice(0),
    };
  };
}

/** Runs a script with no screen. */
export function trace(staging: Staging, cast: Cast = castFor(staging, 'compiled')): Frame[] {
  const look = watch(cast);
  const frames = [look()];
  for (const input of perform(staging, cast)) {
    cast.world.step();
    cast.character.step(input);
    frames.push(look());
  }
  return frames;
}
