import type { CameraTarget } from '../camera/index.js';

/** How to draw a picture that stands upright and looks to the right. */
export interface Stance {
  /** -1 to mirror it first. */
  readonly facing: 1 | -1;
  /** Then turn it about its feet by this many radians, anticlockwise on the screen. */
  readonly angle: number;
}

const quarterTurn = 1.5707963267948966;

/** The quarter turns for each gravity, and whether they point a picture away from where a `facing` of 1 looks. */
const turns = { down: [0, false], right: [1, true], up: [2, true], left: [-1, false] } as const;

export function stanceOf({
  facing,
  gravityDirection = 'down',
}: Pick<CameraTarget, 'facing' | 'gravityDirection'>): Stance {
  const [quarters, reversed] = turns[gravityDirection];
  return { facing: facing < 0 !== reversed ? -1 : 1, angle: quarters * quarterTurn };
}
