import { nearMiss, warnOnce } from '../checks/misspelt.js';
import type { EntityKind, GameSignals } from './game.js';

const BUILT_IN = Object.keys({
  coinCollected: 0,
  checkpointReached: 0,
  goalReached: 0,
  powerupTaken: 0,
  targetHit: 0,
  projectileStopped: 0,
  roomEntered: 0,
  restarted: 0,
} satisfies Record<keyof GameSignals, 0>);

/** Warns of a listener that is unlikely to hear anything. A kind need not declare its signals, so none is refused. */
export function warnOfSignal(type: string, kinds: Iterable<EntityKind>, players: readonly string[]): void {
  const all = [...kinds];
  const declared = [...BUILT_IN, ...all.flatMap(({ signals = {} }) => Object.keys(signals))];
  // A rule of a kind with a character may be for that character's signal, which the game does not pass on.
  const ruled = all.flatMap(({ character, rules = {} }) =>
    Object.keys(rules).filter((name) => !character || !players.includes(name)),
  );
  const known = [...declared, ...ruled];
  if (known.includes(type)) return;
  const meant = players.includes(type) ? `game.player.on('${type}')` : nearMiss(type, known);
  if (!meant) return;
  warnOnce(
    `The game has no signal "${type}". Did you mean ${meant}? If an entity of yours sends it, list it in its kind's \`signals\`.`,
  );
}
