import type { Character } from '../character/character.js';
import { CharacterCore } from '../character/character-core.js';
import type { SavedCharacter } from '../character/character-snapshot.js';
import { copyContext } from '../character/context.js';
import type { Tuning } from '../character/tuning.js';
import { refuse } from '../checks/check.js';
import type { Game } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import type { SavedGame } from '../game/game-snapshot.js';
import { coreOf, playerOf, type Subject } from '../replay/calls.js';
import { type SavedWorld, WorldCore } from '../world/world-core.js';
import { anatomyOf } from './anatomy.js';

/** A moment of a game, or of a character and its world, held in memory with the player's tuning. */
export interface Capture {
  readonly tuning: Tuning;
}

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

interface Held extends Capture {
  tuning: Tuning;
  readonly owner: GameCore | CharacterCore;
  readonly player: Writable<SavedCharacter>;
  world: SavedWorld;
  game: SavedGame | undefined;
}

/** Takes a moment. Pass one that you no longer need as `spare`: it may be overwritten and returned. */
export function capture(subject: Subject, spare?: Capture): Capture {
  const owner = coreOf(subject);
  const character = playerOf(owner);
  const { runtime, env } = character;
  const old = (spare as Held | undefined)?.owner === owner ? (spare as Held) : undefined;
  const player: Held['player'] = old?.player ?? character.save();
  const game = owner instanceof GameCore ? owner.saveWith(player) : undefined;
  const world = game?.world ?? env.world.saveOver(old?.world);
  if (!old) {
    const held: Held = { tuning: env.tuning, owner, player, world, game };
    return held;
  }
  copyContext(runtime.context, player.context, env.blueprint.memoryKeys);
  player.leaves = runtime.leaves;
  player.world = env.world;
  old.tuning = env.tuning;
  old.world = world;
  old.game = game;
  return old;
}

/** Whether a moment came from this subject, or from one with the same level, abilities and rules. */
export function canRewind(subject: Subject, moment: Capture): boolean {
  const core = coreOf(subject);
  const { owner, world } = moment as Held;
  if (!owner) return false;
  if (core === owner && core.world === world.world) return true;
  const rulesOf = (of: GameCore | CharacterCore): string => (of instanceof GameCore ? JSON.stringify(of.rules) : '');
  return (
    core.world.fingerprint === world.world.fingerprint &&
    core.world.tickRate === world.world.tickRate &&
    playerOf(core).env.blueprint === playerOf(owner).env.blueprint &&
    rulesOf(core) === rulesOf(owner)
  );
}

/** The same state, for another world of the same level. Each world numbers the shapes set during play in its own way. */
function rehome(saved: SavedWorld, world: WorldCore): SavedWorld {
  if (saved.world === world) return saved;
  const tiles = saved.layout.tiles.map(([index, value]): [number, number] => [
    index,
    world.grid!.valueOf(saved.world.grid!.shapes[value] ?? null),
  ]);
  return { ...saved, world, layout: { ...saved.layout, tiles } };
}

/** Puts a subject into a moment for which `canRewind` holds, tuning included. No signals are sent. */
export function rewind(subject: Subject, moment: Capture): void {
  if (!canRewind(subject, moment)) refuse('moment', moment, 'a capture of the same level, abilities and rules');
  const core = coreOf(subject);
  const { world } = core;
  const held = moment as Held;
  const player = playerOf(core);
  const { game: state } = held;
  if (Object.entries(held.tuning).some(([key, value]) => player.tuning[key as keyof Tuning] !== value)) {
    player.setTuning(held.tuning);
  }
  if (!state) {
    world.load(rehome(held.world, world));
    player.load({ ...held.player, world } as SavedCharacter);
    return;
  }
  const children = state.children.map((child) => ({
    ...child,
    character: child.character && { ...child.character, world },
  }));
  const moved: SavedGame = { ...state, world: rehome(held.world, world), player: { ...state.player, world }, children };
  (core as GameCore).load(held.owner === core ? state : moved);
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
  const { tuning, position } = playerOf(core);
  const shared = { abilities, tuning, runtime: 'compiled' } as const;
  const made =
    core instanceof GameCore
      ? new GameCore({ ...core.rules, ...shared, level: core.level, entities, tickRate })
      : new CharacterCore({ ...shared, world: new WorldCore(level ?? source!, { tickRate }), position });
  rewind(made, capture(subject));
  return made;
}
