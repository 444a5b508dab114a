import type { Entity } from '@surefoot/controller';
import type { LevelDocument } from './document.js';
import { quote } from './level-error.js';

/** The kinds that come with Surefoot, and the properties that each reads. */
const PROPERTIES: ReadonlyMap<string, readonly string[]> = new Map([
  ['chaser', ['speed', 'sight', 'abilities']],
  ['checkpoint', ['reusable']],
  ['coin', ['value']],
  ['crate', ['weight', 'floats']],
  ['door', ['lock', 'opens']],
  ['key', ['lock']],
  ['plate', ['lock', 'lift', 'stays']],
  ['powerup', ['ability', 'refill', 'respawn']],
  ['walker', ['speed', 'facing']],
]);

/** The word with one letter dropped, doubled or swapped. Other slips give too many real words, as `height` for `weight`. */
function slipsOf(word: string): string[] {
  return Array.from({ length: word.length - 1 }, (_, i) => {
    const [head, letter, tail] = [word.slice(0, i + 1), word.charAt(i + 1), word.slice(i + 2)];
    return [head + tail, head + letter + letter + tail, head + tail.charAt(0) + letter + tail.slice(1)];
  }).flat();
}

/** Each known word by its slips. Very short ones are left out. */
const bySlip = (words: Iterable<string>): ReadonlyMap<string, string> =>
  new Map([...words].flatMap((word) => (word.length < 5 ? [word] : slipsOf(word)).map((slip) => [slip, word])));

const TYPES = /* @__PURE__ */ bySlip(PROPERTIES.keys());
const KEYS = /* @__PURE__ */ bySlip([...PROPERTIES.values()].flat());

function misspellings({ type, properties = {} }: Entity): string[] {
  const known = PROPERTIES.get(type);
  if (!known) return TYPES.has(type) ? [`is of no kind that ships. Did you mean "${TYPES.get(type)}"?`] : [];
  return Object.keys(properties).flatMap((key) => {
    const meant = KEYS.get(key.toLowerCase());
    if (!meant || !known.includes(meant) || meant in properties) return [];
    return [`does not use its property ${quote(key)}. Did you mean "${meant}"?`];
  });
}

/** Likely mistakes in the entities of a level or a world. A map may hold anything, so none of them is an error. */
export function entitySlips(rooms: readonly LevelDocument[]): string[] {
  const doors = rooms.flatMap(({ entities = [] }) => entities.filter(({ type }) => type === 'door'));
  const locks = new Set(doors.map(({ properties }) => properties?.lock));
  const lifts = new Set<unknown>(rooms.flatMap(({ platforms = [] }) => platforms.map(({ name }) => name)));
  const looseEnds = ({ properties: { lock, lift } = {} }: Entity): string[] => [
    ...(typeof lock === 'string' && lock && !locks.has(lock) ? [`has the lock ${quote(lock)}, but no door has.`] : []),
    ...(typeof lift === 'string' && lift && !lifts.has(lift)
      ? [`has the lift ${quote(lift)}, but no platform has that name.`]
      : []),
  ];
  return rooms.flatMap(({ name, entities = [] }) =>
    entities.flatMap((entity) =>
      [...misspellings(entity), ...(entity.type === 'plate' ? looseEnds(entity) : [])].map(
        (slip) => `The ${entity.type} at ${entity.x},${entity.y}${name ? ` in ${quote(name)}` : ''} ${slip}`,
      ),
    ),
  );
}
