import type { Ability } from '../extension/ability.js';
import type { Character, CharacterSnapshot } from '../character/character.js';
import { CharacterCore } from '../character/character-core.js';
import { runtimeNamed } from '../character/with-actor.js';
import { checkKeys, checkList, checkObject, SurefootError, within } from '../checks/check.js';
import type { EntityKind, Game, GameSnapshot } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import type { Level } from '../level/level.js';
import { machinery } from '../machinery/machinery.js';
import type { WorldSnapshot } from '../world/world.js';
import { WorldCore } from '../world/world-core.js';
import { applyCall, playerOf } from './calls.js';
import { HASH_LENGTH, parseReplay, type Replay, SIMULATION_VERSION } from './replay.js';
import { tickHash } from './state-hash.js';
import { readTerrain } from './terrain.js';

/** The code that a replay names but cannot hold. Spare entries do no harm. */
export interface PlayOptions {
  readonly abilities?: readonly Ability[];
  readonly entities?: readonly EntityKind[];
  readonly runtime?: 'actor' | 'compiled';
}

/** A replay being played, in a world of its own. */
export interface Playback {
  /** Undefined for the replay of a lone character. */
  readonly game: Game | undefined;
  /** The game's player, or the lone character. */
  readonly character: Character;
  /** Ticks played so far, and in all. */
  readonly tick: number;
  readonly ticks: number;
  /** The first tick, counted from 1, after which the state was not the recorded one. Null while all match. */
  readonly firstDifference: number | null;
  /** It was recorded by an older simulation, so a difference need not be a fault. */
  readonly mayDiffer: boolean;
  /** The outcome so far, in a sentence. */
  readonly message: string;
  /** Plays one tick. False, and does nothing, at the end. */
  step(): boolean;
}

function pick<T>(
  option: string,
  names: readonly string[],
  given: readonly T[] | undefined,
  nameOf: (item: T) => string,
): T[] {
  checkList(option, given ?? []);
  return names.map((name) => {
    const found = given?.find((item) => nameOf(item) === name);
    if (!found)
      throw new SurefootError(`The replay needs "${name}" among its ${option}. Pass it in the \`${option}\` option.`);
    return found;
  });
}

function rebuild(replay: Replay, { runtime, ...options }: PlayOptions): GameCore | CharacterCore {
  const { tuning, tickRate, game, start } = replay;
  const abilities = pick('abilities', replay.abilities, options.abilities, (ability) => ability.name);
  const entities = pick('entities', game?.entities ?? [], options.entities, (kind) => kind.type);
  const level = readTerrain('replay.level', replay.level);
  if (game) {
    const { respawnDelay, loseCoinsOnDeath, disabled, data, players } = game;
    const settings = {
      level: level as Level,
      rooms: replay.rooms,
      tuning,
      abilities,
      entities,
      runtime,
      tickRate,
      respawnDelay,
      loseCoinsOnDeath,
      disabled,
      data,
      players,
    };
    const made = within('the replay', () => new GameCore(settings, replay.version));
    within('replay.start', () => made.restore(start as GameSnapshot));
    return made;
  }
  const world = within('the replay', () => new WorldCore(level, { tickRate }, machinery));
  const made = within(
    'the replay',
    () =>
      new CharacterCore({ ...replay.body, world, position: world.bounds, tuning, abilities }, runtimeNamed(runtime)),
  );
  const state = checkObject('replay.start', start);
  within('replay.start.world', () => world.restore(state.world as WorldSnapshot));
  within('replay.start.character', () => made.restore(state.character as CharacterSnapshot));
  return made;
}

/** Opens a replay, or its JSON text, to be played a tick at a time. */
export function openReplay(source: Replay | string, options: PlayOptions = {}): Playback {
  checkKeys('options', options, ['abilities', 'entities', 'runtime']);
  const replay = parseReplay(source);
  const { inputs, calls, hashes } = replay;
  const subject = rebuild(replay, options);
  const ticks = hashes.length / HASH_LENGTH;
  const mayDiffer = replay.simulation < SIMULATION_VERSION;
  let tick = 0;
  let run = 0;
  let usedOfRun = 0;
  let nextCall = 0;
  let firstDifference: number | null = null;

  function makeCalls(): void {
    for (; calls[nextCall]?.tick === tick; nextCall++) {
      try {
        within(`replay.calls[${nextCall}]`, () => applyCall(subject, calls[nextCall]!));
      } catch (error) {
        // Once the run has drifted, a call may well name something that is not there.
        if (firstDifference === null || !(error instanceof SurefootError)) throw error;
      }
    }
  }

  return {
    game: subject instanceof GameCore ? subject : undefined,
    character: playerOf(subject),
    ticks,
    mayDiffer,
    get tick() {
      return tick;
    },
    get firstDifference() {
      return firstDifference;
    },
    get message() {
      const outcome =
        firstDifference === null
          ? `All ${tick} ticks match the recording.`
          : `Tick ${firstDifference} of ${ticks} is the first that differs.`;
      const versions = `It was recorded by simulation ${replay.simulation} and this is ${SIMULATION_VERSION}, so it may differ.`;
      return mayDiffer ? `${outcome} ${versions}` : outcome;
    },
    step() {
      makeCalls();
      if (tick === ticks) return false;
      const [count, input, worldStepped = true] = inputs[run]!;
      if (worldStepped && subject instanceof CharacterCore) subject.world.step();
      subject.step(input);
      if (++usedOfRun === count) [run, usedOfRun] = [run + 1, 0];
      if (firstDifference === null && !hashes.startsWith(tickHash(subject, replay.version), tick * HASH_LENGTH))
        firstDifference = tick + 1;
      tick++;
      return true;
    },
  };
}

/** Plays a replay, or its JSON text, to the end. Read `firstDifference` or `message` from the result. */
export function playReplay(source: Replay | string, options: PlayOptions = {}): Playback {
  const playback = openReplay(source, options);
  while (playback.step());
  return playback;
}
