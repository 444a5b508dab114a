import type { Input } from '../rules/events.js';
import type { CharacterCore } from '../character/character-core.js';
import { refuse, SurefootError } from '../checks/check.js';
import { clone } from '../checks/json.js';
import { warnOnce } from '../checks/misspelt.js';
import { GameCore } from '../game/game-core.js';
import { JoinedWorld } from '../rooms/joined-world.js';
import { FORMAT_VERSION } from '../stored/fields.js';
import type { Occupant } from '../world/bodies.js';
import { coreOf, playerOf, severalOf, type Subject, storable, watch } from './calls.js';
import { type Replay, SIMULATION_VERSION } from './replay.js';
import { stateOf, tickHash } from './state-hash.js';
import { writeRooms, writeTerrain } from './terrain.js';

/** A recording in progress. */
export interface Recorder {
  /** Ticks recorded so far. */
  readonly ticks: number;
  /** The run so far, as JSON to keep. Recording goes on. */
  replay(): Replay;
  /** Ends the recording, and returns it. */
  stop(): Replay;
}

const ALONE =
  'It can collide with characters that its replay would not hold. Make them entities of a game, and record that.';

function hasCompany(core: GameCore | CharacterCore): boolean {
  const { bodies, population } = core.world;
  if (!bodies || population === 0) return false;
  const isOurs = ({ character }: Occupant): boolean =>
    core instanceof GameCore ? !!(character as CharacterCore).owner : character === core;
  const all = [...bodies.byId.values()];
  const weAreSolid = all.some((body) => body.solid && isOurs(body));
  return all.some((body) => !isOurs(body) && (body.solid || weAreSolid));
}

/** Records a game, or a lone character with its world, from now on: every input and every call that you make. */
export function record(subject: Subject): Recorder {
  const core = coreOf(subject);
  const player = playerOf(core);
  if (core.world instanceof JoinedWorld && !(core instanceof GameCore))
    refuse('subject', subject, 'the game, since this character is in a world of rooms');
  if (hasCompany(core)) throw new SurefootError(`The subject cannot be recorded. ${ALONE}`);
  const head = {
    format: 'surefoot-replay',
    version: FORMAT_VERSION,
    simulation: SIMULATION_VERSION,
    level: writeTerrain(core.world),
    ...writeRooms(core.world),
    tickRate: core.world.tickRate,
    tuning: player.baseTuning,
    abilities: player.blueprint.abilities,
    game: core instanceof GameCore ? { ...core.rules, ...severalOf(core) } : null,
    ...(!(core instanceof GameCore) && core.bodyOptions.solid && { body: core.bodyOptions }),
    start: stateOf(core),
  } as const;
  const inputs: [number, Input, false?][] = [];
  const calls: Replay['calls'][number][] = [];
  const hashes: string[] = [];
  let running = '';

  const unwatch = watch(subject, {
    step(input, worldStepped) {
      if (hasCompany(core)) {
        unwatch();
        return warnOnce(`The recording has ended early. ${ALONE}`);
      }
      const run = JSON.stringify([input, worldStepped]);
      if (run === running) inputs.at(-1)![0]++;
      else inputs.push(worldStepped ? [1, input] : [1, input, false]);
      running = run;
      hashes.push(tickHash(core, FORMAT_VERSION));
    },
    call: (call) => void calls.push({ tick: hashes.length, ...storable(call) }),
  });
  const replay = (): Replay => clone({ ...head, inputs, calls, hashes: hashes.join('') });
  return {
    get ticks() {
      return hashes.length;
    },
    replay,
    stop() {
      unwatch();
      return replay();
    },
  };
}
