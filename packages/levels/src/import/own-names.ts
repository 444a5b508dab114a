import type { Json } from '@surefoot/controller';
import type { Properties } from './source-map.js';

// LDtk starts identifiers and enum values with a capital, and joins their words with underscores. Those that are
// Surefoot's own are given their proper spelling. All others stay as written, for the game that they were made for.

const abilities = 'wallJump dash doubleJump ladder shoot ledgeGrab crouch swim wallClimb glide'.split(' ');

/** The fields of the kinds of entity that Surefoot has, each with the words that it takes. */
const kinds: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>> = {
  walker: { facing: ['left', 'right'], speed: [] },
  chaser: { speed: [], sight: [], abilities: [] },
  door: { opens: ['targets', 'anyPlate'], lock: [] },
  crate: { weight: [], floats: [] },
  plate: { lock: [], lift: [], stays: [] },
  key: { lock: [] },
  powerup: { ability: abilities, refill: [], respawn: [] },
};

/** The one of `known` that a value spells, whatever its case and separators; or else the value itself. */
export function respelt<Value extends Json | undefined>(
  value: Value,
  known: readonly string[] = abilities,
): Value | string {
  const flat = typeof value === 'string' && value.toLowerCase().replace(/[ _-]/g, '');
  return known.find((word) => word.toLowerCase() === flat) ?? value;
}

/** An entity's type and properties as Surefoot's own kind of that name reads them, or undefined if they are so already. */
export function asOwnKind(
  written: string,
  properties: Properties,
): { type: string; properties: Properties } | undefined {
  // Many games have a "Door" or a "Key" with rules of their own, but a power-up that names one of ours is ours.
  const grants = Object.entries(properties).some(
    ([name, value]) => /^ability$/i.test(name) && abilities.includes(respelt(value) as string),
  );
  const type = grants ? respelt(written, ['powerup']) : written;
  const fields = Object.hasOwn(kinds, type) ? kinds[type] : undefined;
  if (!fields) return undefined;
  const entries = Object.entries(properties).flatMap(([name, value]): [string, Json][] => {
    const field = respelt(name, Object.keys(fields));
    if (!Object.hasOwn(fields, field)) return [[name, value]];
    // LDtk writes null for a field that is not set, where the kind has a default.
    return value === null
      ? []
      : [
          [name, value],
          [field, respelt(value, fields[field])],
        ];
  });
  const changed = Object.fromEntries(entries);
  return type === written && JSON.stringify(changed) === JSON.stringify(properties)
    ? undefined
    : { type, properties: changed };
}
