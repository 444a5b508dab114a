import type { Input } from '../rules/events.js';
import type { BodyOptions } from '../rules/body-options.js';
import type { Tuning } from '../tuning/tuning.js';
import {
  checkBoolean,
  checkEach,
  checkFormat,
  checkInteger,
  checkList,
  checkObject,
  checkString,
  refuse,
} from '../checks/check.js';
import { parseJson } from '../checks/json.js';
import type { GameData, PlayerOptions } from '../game/game.js';
import type { Level } from '../level/level.js';
import { FORMAT_VERSION } from '../stored/fields.js';
import type { Call } from './calls.js';
import type { CopiedTerrain } from './terrain.js';

/** Goes up whenever the same inputs can give another state. */
export const SIMULATION_VERSION = 2;
export const HASH_LENGTH = 8;

/** A recorded run as JSON. It holds all that is needed to play it again, except the code of abilities and entities. */
export interface Replay {
  readonly format: 'surefoot-replay';
  readonly version: number;
  /** The version of the simulation that made it. */
  readonly simulation: number;
  readonly level: Level | CopiedTerrain;
  /** All the rooms of a world. `level` is then the one in which the game starts. */
  readonly rooms?: readonly Level[];
  readonly tickRate: number;
  readonly tuning: Tuning;
  /** The abilities' names, in order. */
  readonly abilities: readonly string[];
  /** The game's options, with the types of its own entity kinds. Null for a lone character. */
  readonly game: {
    readonly entities: readonly string[];
    readonly respawnDelay: number;
    readonly loseCoinsOnDeath: boolean;
    readonly disabled?: readonly string[];
    readonly data?: GameData;
    /** Unless there is only one, with no options of its own. */
    readonly players?: readonly PlayerOptions[];
  } | null;
  /** The options of a lone character that is solid. */
  readonly body?: BodyOptions;
  /** The state when recording began. */
  readonly start: unknown;
  /** Runs of ticks with the same input. `false` marks those on which a lone character's world did not step first. */
  readonly inputs: readonly (readonly [ticks: number, input: Input, worldStepped?: false])[];
  /** What the host did. `tick` is the number of steps before it. */
  readonly calls: readonly (Call & { readonly tick: number })[];
  /** The state's hash after each tick, end to end. */
  readonly hashes: string;
}

/** Reads a replay from its JSON text, or checks one that is already parsed. `openReplay` checks its level and state. */
export function parseReplay(source: unknown): Replay {
  const value = typeof source === 'string' ? parseJson('replay', source) : source;
  const data = checkFormat('replay', value, 'surefoot-replay', FORMAT_VERSION);
  if (checkInteger('replay.simulation', data.simulation, 0) > SIMULATION_VERSION) {
    refuse(
      'replay.simulation',
      data.simulation,
      `at most ${SIMULATION_VERSION}. It comes from a newer Surefoot: upgrade to play it`,
    );
  }
  for (const key of ['level', 'tuning', 'start']) checkObject(`replay.${key}`, data[key]);
  checkInteger('replay.tickRate', data.tickRate, 1);
  const names = (field: string, list: unknown): void =>
    checkList(field, list).forEach((name, i) => checkString(`${field}[${i}]`, name));
  names('replay.abilities', data.abilities);
  if (data.game !== null) names('replay.game.entities', checkObject('replay.game', data.game).entities);

  let ticks = 0;
  checkList('replay.inputs', data.inputs).forEach((run, i) => {
    const field = `replay.inputs[${i}]`;
    const [count, input, worldStepped = true] = checkList(field, run);
    ticks += checkInteger(`${field}[0]`, count, 1);
    checkBoolean(`${field}[2]`, worldStepped);
    for (const [key, held] of Object.entries(checkObject(`${field}[1]`, input))) {
      if (key === 'others') checkEach(`${field}[1].others`, held, checkObject);
      else if (key !== 'moveX' && key !== 'moveY') checkBoolean(`${field}[1].${key}`, held);
      else if (!Number.isFinite(held)) refuse(`${field}[1].${key}`, held, 'a finite number');
    }
  });
  let last = 0;
  checkList('replay.calls', data.calls).forEach((item, i) => {
    const field = `replay.calls[${i}]`;
    const call = checkObject(field, item);
    last = checkInteger(`${field}.tick`, call.tick, last, ticks);
    checkString(`${field}.target`, call.target);
    checkString(`${field}.method`, call.method);
    checkList(`${field}.args`, call.args);
  });
  const hashes = checkString('replay.hashes', data.hashes);
  if (hashes.length !== ticks * HASH_LENGTH || /[^\da-f]/.test(hashes)) {
    refuse('replay.hashes', hashes, `${HASH_LENGTH} hex digits for each of the ${ticks} ticks in replay.inputs`);
  }
  return value as Replay;
}
