import type { Character, Input, Tuning } from '@surefoot/controller';

/** A character in a world or a game, which the graph can step and rewind. */
export interface Simulation {
  readonly player: Character;
  /** The length that all else is measured in, from `unitOf`. */
  readonly unit: number;
  /** The targets that the last step reached, by their numbers. */
  readonly touched: readonly number[];
  /** False when the run is over, by death or at a goal. */
  step(input: Input): boolean;
  /** A hash of the changes that last: keys taken, doors opened, abilities gained. */
  stage(): number;
  /** A hash of the things that have been pushed or have crumbled within a distance of the player, and of its layer of rooms. 0 at first. */
  props(distance: number): number;
  /** A hash of the part of the stage that can make a difference to a move from here. */
  surroundings(): number;
  /** A hash of the entities that move within a distance of the player, to the nearest `cell` pixels. 0 for none. */
  company(distance: number, cell: number): number;
  /** Whether a shot from here could hit anything. */
  inRange(): boolean;
  /** Whether something that the player set off, such as a shot, is still on its way. */
  busy(): boolean;
  save(): unknown;
  load(saved: unknown): void;
}

/** A length that suits a character, so that searches work alike at any scale: 16 for a body of 10 × 14. */
export function unitOf({ width, height, runSpeed }: Tuning): number {
  return Math.max(4, Math.round(Math.max(Math.sqrt(width * height) * 1.35, runSpeed / 15)));
}
