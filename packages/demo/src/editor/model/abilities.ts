import { type Ability, SurefootError, type TuningField, tuningFields } from '@surefoot/controller';
import { gameOptionsFor } from '@surefoot/levels';
import { demoAbilities } from '../../import/abilities.js';
import { withoutTerrain } from './problems.js';
import type { Outline } from './sheet.js';

/** How the level would be played with none of its own tuning. Undefined if it names a preset that is unknown. */
function untuned(outline: Outline): ReturnType<typeof gameOptionsFor> | undefined {
  const level = { ...withoutTerrain(outline), settings: { ...outline.settings, tuning: {} } };
  try {
    return gameOptionsFor(level, demoAbilities(level));
  } catch (error) {
    if (error instanceof SurefootError) return undefined;
    throw error;
  }
}

/** A field of the tuning, with the value that it has unless the level sets it. */
export interface Tunable extends TuningField {
  readonly name: string;
  readonly usual: unknown;
}

/** Every field that the level can tune: the character's, then those of its abilities. */
export function tunablesOf(outline: Outline): Tunable[] {
  const { tuning = {}, abilities = [] as readonly Ability[] } = untuned(outline) ?? {};
  const values: Readonly<Record<string, unknown>> = tuning;
  return [
    ...Object.entries(tuningFields).map(([name, field]) => ({ ...field, name, usual: values[name] })),
    ...abilities.flatMap((ability) =>
      Object.entries(ability.tuning).map(([name, field]) => ({ ...field, name, usual: values[name] ?? field.default })),
    ),
  ];
}

/** The names of the abilities that the player starts with. */
export function abilitiesOf(outline: Outline): readonly string[] {
  return outline.settings?.abilities ?? [];
}

/**
 * The level with an ability given or taken away. Its tuning goes with it, or the level could not be played. The list
 * stays even when it is empty, so that no ability is guessed when the level is opened again.
 */
export function withAbility(outline: Outline, name: string, isOn: boolean): Outline {
  const abilities = [...abilitiesOf(outline).filter((it) => it !== name), ...(isOn ? [name] : [])];
  const { tuning = {}, ...settings } = { ...outline.settings, abilities };
  const names = (of: Outline): string[] => tunablesOf(of).map((field) => field.name);
  const [before, after] = [names(outline), names({ ...outline, settings })];
  const kept = Object.entries(tuning).filter(([field]) => after.includes(field) || !before.includes(field));
  return { ...outline, settings: kept.length > 0 ? { ...settings, tuning: Object.fromEntries(kept) } : settings };
}
