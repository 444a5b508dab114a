import { checkKeys, checkNumber } from '../checks/check.js';
import { clamp, round } from '../geometry.js';
import { limits } from '../limits.js';
import type { Ability, ExtrasOf } from './ability.js';
import { blueprintFor } from '../rules/blueprint.js';
import { mergeTuning, type Tuning } from '../tuning/tuning.js';

/**
 * The same feel at another tile size: lengths, speeds and accelerations are multiplied by `to / from`, and times kept.
 * Missing fields are filled in first. Name the abilities, so that their fields are scaled too.
 */
export function scaleTuning<A extends Ability = never>(
  tuning: NoInfer<Partial<Tuning & ExtrasOf<A>['tuning']>>,
  options: { readonly from: number; readonly to: number; readonly abilities?: readonly A[] },
): Tuning & ExtrasOf<A>['tuning'] {
  checkKeys('options', options, ['from', 'to', 'abilities']);
  const from = checkNumber('from', options.from, 0.001, 1e6);
  const to = checkNumber('to', options.to, 0.001, 1e6);
  const { fields, defaults } = blueprintFor(options.abilities);
  const scaled: Record<string, unknown> = { ...mergeTuning(defaults, tuning, fields) };
  for (const [key, { unit, whole, min = 0, max = limits.speed }] of Object.entries(fields)) {
    if (!unit?.startsWith('px')) continue;
    const value = ((scaled[key] as number) * to) / from;
    scaled[key] = clamp(whole ? round(value) : value, min, max);
  }
  return scaled as unknown as Tuning & ExtrasOf<A>['tuning'];
}
