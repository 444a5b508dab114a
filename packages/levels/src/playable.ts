import { createWorld, type Level, limits, SurefootError } from '@surefoot/controller';
import { LevelError, type LevelPlace, quote } from './level-error.js';

/** Makes a level and has the controller check it, so that whatever a reader returns can be played. */
export function playable<Made extends Level>(at: LevelPlace, make: () => Made): Made {
  const fix = 'Correct or remove that part of the level.';
  try {
    const level = make();
    createWorld(level);
    const stray = level.entities?.find(
      ({ x, y, width, height }) =>
        !(Math.max(Math.abs(x), Math.abs(y), width, height) <= limits.coordinate && Math.min(width, height) >= 0),
    );
    if (stray)
      throw new LevelError(at, `The entity ${quote(stray.type)} at ${stray.x},${stray.y} is out of range.`, fix);
    return level;
  } catch (error) {
    throw error instanceof SurefootError ? new LevelError(at, error.message, fix) : error;
  }
}
