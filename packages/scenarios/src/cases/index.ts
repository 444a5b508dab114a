import type { Scenario } from '../scenario.js';
import { blocks } from './blocks.js';
import { planks } from './planks.js';
import { platforms } from './platforms.js';
import { rewinding } from './rewinding.js';
import { slopes } from './slopes.js';

/** Every scenario, under its heading. */
export const scenarios: Readonly<Record<string, readonly Scenario[]>> = {
  Blocks: blocks,
  Slopes: slopes,
  Planks: planks,
  Platforms: platforms,
  Rewinding: rewinding,
};
