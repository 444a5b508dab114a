import { createWorld, type Entity, type Level, limits, SurefootError } from '@surefoot/controller';
import { LevelError, type LevelPlace, quote } from './level-error.js';

export const maxCoinValue = 1e9;

function inRange({ type, x, y, width, height, properties }: Entity): boolean {
  const value = type === 'coin' ? (properties?.value ?? 1) : 1;
  const fits = Math.max(Math.abs(x), Math.abs(y), width, height) <= limits.coordinate && Math.min(width, height) >= 0;
  return fits && typeof value === 'number' && value >= 0 && value <= maxCoinValue;
}

/** Makes a level and has the controller check it, so that whatever a reader returns can be played. */
export function playable<Made extends Level>(at: LevelPlace, make: () => Made): Made {
  const fix = 'Correct or remove that part of the level.';
  try {
    const level = make();
    createWorld(level);
    const stray = level.entities?.find((entity) => !inRange(entity));
    if (stray) {
      throw new LevelError(
        at,
        `The ${quote(stray.type)} at ${stray.x},${stray.y} has a place, size or value out of range.`,
        fix,
      );
    }
    return level;
  } catch (error) {
    throw error instanceof SurefootError ? new LevelError(at, error.message, fix) : error;
  }
}
