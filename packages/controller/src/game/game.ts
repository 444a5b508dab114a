import type { AnyActorRef } from 'xstate';
import type { Ability, Extras, ExtrasOf } from '../character/ability.js';
import type { Character } from '../character/character.js';
import type { Input } from '../character/events.js';
import type { Signal } from '../character/signals.js';
import type { Tuning } from '../character/tuning.js';
import type { Point, Rect } from '../geometry.js';
import type { Entity, Level } from '../level/level.js';
import type { Saved, World } from '../world/world.js';
import type { EntityKind, EntitySignal, GameEntity } from './entity.js';
import { GameCore } from './game-core.js';

/** What a game reports. `id` is the entity's. The player's own signals are on `game.player`. */
export interface GameSignals {
  coinCollected: { readonly id: string; readonly value: number };
  /** `position` is the new respawn point. */
  checkpointReached: { readonly id: string; readonly position: Point };
  goalReached: { readonly id: string };
  targetHit: { readonly id: string };
  /** `hit` is the id of what it hit, `'player'`, or null for a solid or the end of its range. */
  projectileStopped: { readonly id: string; readonly position: Point; readonly hit: string | null };
  restarted: Record<never, never>;
}

/** A game's state as JSON, world and children included. Only `format` and `version` are for reading. */
export interface GameSnapshot {
  readonly format: 'surefoot-game';
  readonly version: number;
}

/** One level being played: a parent machine whose children are the player and the level's entities. */
export interface Game<Adds extends Extras = Extras> {
  readonly level: Level;
  readonly world: World;
  readonly player: Character<Adds>;
  /** The parent machine's actor. Its states are `playing`, `dying` and `finished`. */
  readonly actor: AnyActorRef;
  readonly finished: boolean;
  /** The value of the coins collected, and of all the coins that there are. */
  readonly coins: number;
  readonly totalCoins: number;
  readonly deaths: number;
  /** Seconds played. It stops at the goal. */
  readonly time: number;
  /** Where the player will come back. */
  readonly respawnPoint: Point;
  /** Its children besides the player, oldest first. A level's entities of unknown type are not among them. */
  readonly entities: readonly GameEntity[];
  /** The entities that overlap a box, oldest first, at a cost that does not grow with the level. */
  entitiesIn(box: Rect): GameEntity[];
  /** Steps the world, the player and every child. After the goal the input is ignored. */
  step(input?: Input & Adds['input']): void;
  /** Adds an entity, wired up like the level's own. */
  spawn(entity: Entity): GameEntity;
  remove(id: string): void;
  /** Goes back to the level's start. The tuning stays as it is now. */
  restart(): void;
  /** Listens for a signal, and returns the function that stops listening. */
  on<Name extends keyof GameSignals>(type: Name, listener: (signal: Signal<GameSignals, Name>) => void): () => void;
  /** Listens for a signal of your own entities, or with `'*'` for all. */
  on(type: string, listener: (signal: EntitySignal) => void): () => void;
  snapshot(): GameSnapshot;
  /** Goes back to a snapshot, with no signals. Listeners, `player`, `world` and `actor` stay valid. */
  restore(snapshot: GameSnapshot): void;
  /** The quick, unchecked form of `snapshot`, for rollback and search. */
  save(): Saved<'game'>;
  load(saved: Saved<'game'>): void;
}

/** Options of `createGame`. */
export interface GameOptions<A extends Ability = never> {
  readonly level: Level;
  /** The player's tuning and abilities. */
  readonly tuning?: Partial<Tuning & NoInfer<ExtrasOf<A>['tuning']>>;
  readonly abilities?: readonly A[];
  /** Your own kinds of entity. One with a built-in type takes that one's place. */
  readonly entities?: readonly EntityKind[];
  /** The runtime of its characters. The game machine itself is always an actor. */
  readonly runtime?: 'actor' | 'compiled';
  /** Default 60. */
  readonly tickRate?: number;
  /** Seconds from a death to the respawn. Default 0.5. */
  readonly respawnDelay?: number;
  /** A death puts back the coins gathered since the last checkpoint. */
  readonly loseCoinsOnDeath?: boolean;
}

/** Makes a game of one level. It needs no screen. */
export function createGame<A extends Ability = never>(options: GameOptions<A>): Game<ExtrasOf<A>> {
  return new GameCore(options as GameOptions<Ability>) as unknown as Game<ExtrasOf<A>>;
}
