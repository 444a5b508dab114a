import type { Character } from '../index.js';

/** How to draw a picture that stands upright and looks to the right. */
export interface Stance {
  /** -1 to mirror it first. */
  readonly facing: 1 | -1;
  /** Then turn it about its feet by this many radians, anticlockwise on the screen. */
  readonly angle: number;
}

export function stanceOf(character: Character): Stance {
  return { facing: character.facing, angle: 0 };
}
