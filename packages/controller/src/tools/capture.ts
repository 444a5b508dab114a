import type { Character } from '../character/character.js';
import { CharacterCore, compiled } from '../character/character-core.js';
import type { SavedCharacter } from '../character/character-snapshot.js';
import { refuse } from '../checks/check.js';
import type { Game } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import type { SavedGame } from '../game/game-snapshot.js';
import { readWhereabouts, writeWhereabouts } from '../game/whereabouts.js';
import { machinery } from '../machinery/machinery.js';
import { coreOf, playerOf, playersOf, severalOf, type Subject } from '../replay/calls.js';
import { JoinedWorld } from '../rooms/joined-world.js';
import { entriesOf, tableOf } from '../stored/table.js';
import type { Tuning } from '../tuning/tuning.js';
import { WorldCore } from '../world/world-core.js';
import type { SavedWorld } from '../world/world-snapshot.js';
import { anatomyOf } from './anatomy.js';

/** A moment of a game, or of a character and its world, held in memory with the player's tuning. */
export interface Capture {
  readonly tuning: Tuning;
}

interface Held extends Capture {
  /** One for each player. */
  readonly baseTunings: readonly Tuning[];
  readonly owner: GameCore | CharacterCore;
  readonly player: SavedCharacter;
  readonly world: SavedWorld;
  readonly game: SavedGame | undefined;
}

/** Takes a moment. Moments share all that did not change between them, so `spare`, one to reuse, is not needed. */
export function capture(subject: Subject, _spare?: Capture): Capture {
  const owner = coreOf(subject);
  const character = playerOf(owner);
  const game = owner instanceof GameCore ? owner.save() : undefined;
  const { player, world } = game ?? { player: character.save(), world: owner.world.save() };
  const baseTunings = playersOf(owner).map(({ baseTuning }) => baseTuning);
  const held: Held = { tuning: character.tuning, baseTunings, owner, player, world, game };
  return held;
}

const rulesOf = (of: GameCore | CharacterCore): string =>
  of instanceof GameCore ? JSON.stringify([of.rules, of.roster]) : '';

/** Whether a moment came from this subject, or from one with the same level, abilities and rules. */
export function canRewind(subject: Subject, moment: Capture): boolean {
  const core = coreOf(subject);
  const { owner, world } = moment as Held;
  if (!owner) return false;
  if (core === owner && core.world === world.world) return true;
  return (
    core.world.fingerprint === world.world.fingerprint &&
    core.world.tickRate === world.world.tickRate &&
    playerOf(core).blueprint === playerOf(owner).blueprint &&
    rulesOf(core) === rulesOf(owner)
  );
}

/** The tuning that each was last found equal to, since comparing them costs more than the rest of a rewind. */
const alike = /* @__PURE__ */ new WeakMap<Tuning, Tuning>();

/** Puts a subject into a moment for which `canRewind` holds, tuning included. No signals are sent. */
export function rewind(subject: Subject, moment: Capture): void {
  if (!canRewind(subject, moment)) refuse('moment', moment, 'a capture of the same level, abilities and rules');
  const core = coreOf(subject);
  const { world } = core;
  const held = moment as Held;
  const player = playerOf(core);
  const { game: state } = held;
  playersOf(core).forEach((each, i) => {
    const tuning = held.baseTunings[i]!;
    if (alike.get(tuning) === each.baseTuning) return;
    if (Object.entries(tuning).some(([key, value]) => each.baseTuning[key as keyof Tuning] !== value))
      each.setTuning(tuning);
    alike.set(tuning, each.baseTuning);
  });
  const parts = { world: { ...held.world, world }, player: { ...held.player, world } };
  if (!state) {
    world.load(parts.world);
    player.load(parts.player);
  } else if (held.owner === core) (core as GameCore).load(state);
  else {
    const entities = entriesOf(state.entities).map(
      ([serial, entity]) =>
        [serial, entity?.character ? { ...entity, character: { ...entity.character, world } } : entity] as const,
    );
    const { atlas } = (core as GameCore).children;
    const { length } = state.rooms?.present ?? [];
    const rooms = state.rooms && readWhereabouts('rooms', writeWhereabouts(state.rooms), atlas, length);
    const others = state.others.map((other) => ({ ...other, world }));
    const moved: SavedGame = { ...state, ...parts, others, rooms, entities: tableOf(entities) };
    (core as GameCore).load(moved);
  }
}

/**
 * A copy in a world of its own, on the compiled runtime, to try things on. Keep it and `rewind` it: making one costs
 * as much as loading the level. The fork of a game's player is a lone character.
 */
export function fork(subject: Game): Game;
export function fork(subject: Character): Character;
export function fork(subject: Subject): Subject;
export function fork(subject: Subject): Subject {
  const core = coreOf(subject);
  const { level, source, tickRate } = core.world;
  const { abilities, entities } = anatomyOf(subject);
  const { baseTuning: tuning, position } = playerOf(core);
  const shared = { abilities, tuning, runtime: 'compiled' } as const;
  const atlas = core.world instanceof JoinedWorld ? core.world.atlas : undefined;
  const terrain = { level: atlas?.start.level ?? level!, rooms: atlas?.rooms.map((room) => room.level) };
  const copyWorld = (): WorldCore =>
    atlas ? new JoinedWorld(atlas, { tickRate }) : new WorldCore(level ?? source!, { tickRate }, machinery);
  const made =
    core instanceof GameCore
      ? new GameCore({ ...core.rules, ...severalOf(core), ...shared, ...terrain, entities, tickRate })
      : new CharacterCore({ ...shared, ...core.bodyOptions, world: copyWorld(), position }, compiled);
  rewind(made, capture(subject));
  return made;
}
