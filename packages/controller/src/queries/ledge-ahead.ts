import type { Character } from '../character/character.js';
import { characterCore } from '../character/character-core.js';
import { checkChoice, checkInteger, checkKeys } from '../checks/check.js';
import type { Body, Probe } from '../mover/body.js';
import { downhill, gapBelow } from '../mover/footing.js';

/** Options of `ledgeAhead`. */
export interface LedgeOptions {
  /** How far past the toes to look, in whole pixels. Default 1. */
  readonly distance?: number;
  /** The deepest step down that is no ledge, in whole pixels. By default, what the character walks down. */
  readonly drop?: number;
  /** 1 for right or -1 for left. By default, the way it faces. */
  readonly direction?: 1 | -1;
}

/**
 * Whether the ground ends, or turns too steep to stand on, just ahead of a character. It follows slopes and steps.
 * False in the air, and when a wall comes first.
 */
export function ledgeAhead(character: Character, options: LedgeOptions = {}): boolean {
  const { context: c, env } = characterCore(character);
  const { probe } = env;
  checkKeys('options', options, ['distance', 'drop', 'direction']);
  const distance = checkInteger('distance', options.distance ?? 1, 1, 65_536);
  const drop = checkInteger('drop', options.drop ?? probe.snapDepth, 0, 65_536);
  const way = checkChoice('direction', options.direction ?? c.facing, [1, -1]);
  return c.grounded && env.atOwnTick(c, () => groundEnds(probe, c, way, distance, drop));
}

function groundEnds(probe: Probe, c: Body, way: number, distance: number, drop: number): boolean {
  // A feeler one pixel wide follows the ground from the heel, since on a slope the toes hang in the air.
  const { facing, platform, passPlanks, dropTicks, dropPlatform } = c;
  const feeler = { x: 0, y: 0, width: 1, height: 1, facing, platform, grip: 0, passPlanks, dropTicks, dropPlatform };
  const heel = way > 0 ? c.x : c.x + c.width - 1;
  let ground = c.y + c.height;
  for (let column = 0; column < c.width + distance; column++) {
    const x = heel + column * way;
    const ahead = column >= c.width;
    const rise = Math.min(probe.snapDepth, c.height - 1);
    if (ahead && probe.solid(x, ground - rise - 1, x + 1, ground - rise)) return false;
    // The foremost ground at the height of the feet is where the body stands, whatever lies behind it.
    const from = !ahead && gapBelow(probe, feeler, x, c.y + c.height, 0) === 0 ? c.y + c.height : ground - rise;
    const below = from + gapBelow(probe, feeler, x, from, ground + drop - from);
    if (below <= ground + drop && downhill(probe, feeler, x, below) !== way) ground = below;
    else if (ahead) return true;
  }
  return false;
}
