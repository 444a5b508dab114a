import type { CharacterCore } from '../character/character-core.js';
import { checkEach, checkInteger, checkKeys, refuse } from '../checks/check.js';
import { type Input, NO_INPUT, readButtons } from '../rules/events.js';
import { BODY_OPTIONS } from '../rules/body-options.js';
import type { PlayerOptions } from './game.js';

export const PLAYER = 'player';
const MOST_PLAYERS = 64;
const OPTIONS = ['tuning', 'facing', 'gravityDirection', ...BODY_OPTIONS];

/** The ids are `player`, `player2`, `player3` and so on. */
export const playerId = (index: number): string => (index === 0 ? PLAYER : `${PLAYER}${index + 1}`);

/** The index of the player with this id, or -1. */
export function playerIndex(id: unknown): number {
  if (id === PLAYER) return 0;
  return typeof id === 'string' && /^player([2-9]|[1-9]\d)$/.test(id) ? Number(id.slice(PLAYER.length)) - 1 : -1;
}

export function checkPlayers(players: unknown = 1): PlayerOptions[] {
  if (!Array.isArray(players)) return Array<PlayerOptions>(checkInteger('players', players, 1, MOST_PLAYERS)).fill({});
  checkInteger('players.length', players.length, 1, MOST_PLAYERS);
  return checkEach('players', players, (field, each) => checkKeys(field, each, OPTIONS));
}

/** The first player's input with those of the others beside it. Replays and watchers hold a tick's input so. */
export type Inputs = Input & { readonly others?: readonly Input[] };

/** Checks the argument of `step`. A player who is given no input holds nothing. */
export function checkInputs(given: Inputs | readonly Input[], players: readonly CharacterCore[]): Inputs {
  const { buttons } = players[0]!.blueprint;
  if (!Array.isArray(given)) {
    readButtons(given as Input, buttons);
    const others = players.length > 1 && (given as Inputs).others;
    if (others) checkInputs([NO_INPUT, ...checkEach('input.others', others, (_, each) => each as Input)], players);
    return given as Inputs;
  }
  if (given.length > players.length) refuse('input', given, `at most one for each of the ${players.length} players`);
  const [first = NO_INPUT, ...others] = Array.from(given as readonly (Input | undefined)[], (input = NO_INPUT) => {
    readButtons(input, buttons);
    return input;
  });
  // An input may be any object with getters, which a spread would lose.
  return others.length ? (Object.create(first, { others: { value: others } }) as Inputs) : first;
}
