import type { AnyActorRef, AnyStateMachine } from 'xstate';
import type { Character } from '../character/character.js';
import type { Json } from '../checks/json.js';
import type { Ability, Extras, ExtrasOf } from '../extension/ability.js';
import type { Point, Rect } from '../geometry.js';
import type { Direction, Entity, Level } from '../level/level.js';
import type { Destination, Room } from '../rooms/atlas.js';
import type { Input } from '../rules/events.js';
import type { BodyOptions } from '../rules/body-options.js';
import type { Signal } from '../rules/signals.js';
import type { Tuning } from '../tuning/tuning.js';
import type { Saved, World } from '../world/world.js';

/** A game's own data, where its type is not known. */
export type GameData = { readonly [key: string]: Json };

/** The `input` of an entity's machine: the entity as the level has it, and the id that the game gave it. */
export interface EntityInput extends Entity {
  readonly id: string;
}

/** Sent to an entity on each tick that a living player touches it. */
export interface TouchEvent {
  readonly type: 'touch';
  /** The player came down on its upper half: a stomp. */
  readonly fromAbove: boolean;
  /** The player's index in `game.players`. The game always sends it. */
  readonly player?: number;
}

/** An event that an entity's machine sent to its parent, or a signal of its character, with the entity's id. */
export interface EntitySignal {
  readonly type: string;
  readonly id: string;
  readonly [field: string]: unknown;
}

/** A child of the game. Its box follows its character or, if it has a `step`, any `x` and `y` in its context. */
export interface GameEntity extends Rect {
  readonly id: string;
  readonly type: string;
  readonly name: string | undefined;
  readonly properties: { readonly [key: string]: Json };
  /** The name of the room that it belongs to. */
  readonly room: string;
  /** What its properties refer to, such as the door at the other end. */
  readonly links: readonly Destination[];
  /** Its top left corner a tick ago, for drawing between ticks. */
  readonly previous: Point;
  /** Its machine's innermost state. */
  readonly state: string;
  readonly context: { readonly [key: string]: Json };
  readonly actor: AnyActorRef;
  readonly character: Character | undefined;
  hasTag(tag: string): boolean;
  /** Sends its machine an event, which must be plain JSON. */
  send(event: { readonly type: string; readonly [field: string]: unknown }): void;
}

/** How an entity's own character is made. */
export interface EntityCharacter extends BodyOptions {
  readonly gravityDirection?: Direction;
  readonly tuning?: Partial<Tuning>;
  readonly abilities?: readonly Ability[];
  readonly facing?: 1 | -1;
}

/**
 * A kind of child for the game machine, made for each level entity of its type. All its state must be in its
 * machine and its character, and then snapshots and replays include it.
 */
export interface EntityKind<Adds extends Extras = Extras, Data = GameData> {
  readonly type: string;
  /**
   * An XState machine whose input is an `EntityInput` and whose context is JSON. It gets `touch` events, and signals
   * with `sendParent`. In a state tagged `solid` it blocks the way; in one tagged `target`, projectiles send it `hit`.
   */
  readonly machine: AnyStateMachine;
  /** Gives it a character of its own, standing at the bottom middle of its box. A function suits it to each entity. */
  readonly character?: EntityCharacter | ((entity: Entity) => EntityCharacter);
  /** Runs each tick after the player's step. The place to look at the world, step the character and send events. */
  readonly step?: (self: GameEntity, game: Game<Adds, Data>) => void;
  /**
   * The game's answers to its signals, by name. `player` is the one whose touch led to the signal, or else the first.
   * The game always gives it. Write `player = game.player`, so that other code can call your rule without it.
   */
  readonly rules?: {
    readonly [signal: string]: (
      signal: EntitySignal,
      self: GameEntity,
      game: Game<Adds, Data>,
      player?: Character<Adds>,
    ) => void;
  };
  /**
   * In a world: it keeps its state while its room sleeps. By default it starts afresh. In a state tagged `carried`,
   * any entity stays awake wherever the player goes.
   */
  readonly remembered?: boolean;
  /** Its signals, each with an example of its data, which gives `game.on` the type. */
  readonly signals?: { readonly [signal: string]: object };
}

/** The signals that a union of kinds declares. */
export type KindSignals<K> = (K extends { readonly signals: infer Own } ? (own: Own) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/**
 * What a game reports. `id` is the entity's. The player's own signals are on `game.player`. In a game of several,
 * a signal that a player caused also has `player`, its index.
 */
export interface GameSignals {
  coinCollected: { readonly id: string; readonly value: number; readonly player?: number };
  /** `position` is the new respawn point. */
  checkpointReached: { readonly id: string; readonly position: Point; readonly player?: number };
  goalReached: { readonly id: string; readonly player?: number };
  powerupTaken: { readonly id: string; readonly player?: number };
  targetHit: { readonly id: string };
  /** `hit` is the id of what it hit, `'player'`, or null for a solid or the end of its range. */
  projectileStopped: { readonly id: string; readonly position: Point; readonly hit: string | null };
  /** `from` is the name of the room that was left. `first` is true if no player has been here before. */
  roomEntered: { readonly name: string; readonly from: string; readonly first: boolean; readonly player?: number };
  restarted: Record<never, never>;
}

/** A game's state as JSON, world and children included. Only `format` and `version` are for reading. */
export interface GameSnapshot {
  readonly format: 'surefoot-game';
  readonly version: number;
}

/** What a player has reached, as JSON that outlasts edits to the maps. Only `format` and `version` are for reading. */
export interface Progress {
  readonly format: 'surefoot-progress';
  readonly version: number;
}

/** A part of a progress file that has no place in the game as it is now. */
export interface Loss {
  readonly what: 'checkpoint' | 'room' | 'entity' | 'ability' | 'modifier' | 'player';
  readonly name: string;
  readonly message: string;
}

/** How one player differs from the others. */
export interface PlayerOptions<Added = unknown> extends BodyOptions {
  /** Laid over the game's `tuning`. */
  readonly tuning?: Partial<Tuning & Added>;
  readonly facing?: 1 | -1;
  readonly gravityDirection?: Direction;
}

/** How one player is doing. */
export interface PlayerStanding {
  readonly deaths: number;
  readonly room: Room;
  /** Where it will come back. */
  readonly respawnPoint: Point;
  readonly respawnRoom: Room;
}

/** A level or a world being played: a parent machine whose children are the player and the level's entities. */
export interface Game<Adds extends Extras = Extras, Data = GameData, Signals = unknown> {
  /** In a world, the level of the room that the player is in. It keeps its own pixels. */
  readonly level: Level;
  /** The room that the player is in. A lone level is a game's one room. */
  readonly room: Room;
  readonly rooms: readonly Room[];
  /** The rooms that a player has been in, in the order of `rooms`. */
  readonly roomsSeen: readonly Room[];
  /** The rooms at the player's depth that overlap a box, such as the camera's view. */
  roomsIn(box: Rect): Room[];
  /** Puts a living player, by its index, in a room: at a point in the game's pixels, or else at that room's spawn. */
  enterRoom(name: string, position?: Point, player?: number): void;
  readonly world: World;
  /** The first player. `level`, `room`, `deaths` and `respawnPoint` are this one's. */
  readonly player: Character<Adds>;
  readonly players: readonly Character<Adds>[];
  /** One for each of `players`. */
  readonly standings: readonly PlayerStanding[];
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
  /** The game's own JSON, such as hearts, items and flags. It is frozen: change it with `setData`. */
  readonly data: Readonly<Data>;
  /** Its children besides the player, oldest first. Entities of unknown type, and those asleep, are not among them. */
  readonly entities: readonly GameEntity[];
  /** The entities that overlap a box, oldest first, or only those in a state with a tag. Far-off ones cost nothing. */
  entitiesIn(box: Rect, tag?: string): GameEntity[];
  /** Steps the world, the players and every child. A list has an input for each player. After the goal it is ignored. */
  step(input?: (Input & Adds['input']) | readonly (Input & Adds['input'])[]): void;
  /** Adds an entity, wired up like the level's own. */
  spawn(entity: Entity): GameEntity;
  remove(id: string): void;
  /** Replaces these fields of `data`, and keeps the others. */
  setData(changes: Partial<Data>): void;
  /** Goes back to the level's start, with the data, abilities and modifiers that it had. Only `baseTuning` stays. */
  restart(): void;
  /** Listens for a signal, and returns the function that stops listening. */
  on<Name extends keyof GameSignals>(type: Name, listener: (signal: Signal<GameSignals, Name>) => void): () => void;
  /** Listens for a signal that one of your kinds declares. */
  on<Name extends keyof Signals>(
    type: Name,
    listener: (signal: Signal<Signals, Name> & EntitySignal) => void,
  ): () => void;
  /** Listens for a signal of your own entities, or with `'*'` for all. */
  on(type: string, listener: (signal: EntitySignal) => void): () => void;
  snapshot(): GameSnapshot;
  /** Goes back to a snapshot, with no signals. Listeners, `player`, `world` and `actor` stay valid. */
  restore(snapshot: GameSnapshot): void;
  /** The quick, unchecked form of `snapshot`, for rollback and search. */
  save(): Saved<'game'>;
  load(saved: Saved<'game'>): void;
  /** What to keep of a game between visits: checkpoints, abilities, `data`, rooms seen and remembered entities. */
  saveProgress(): Progress;
  /** Starts again from progress or its JSON text, at its checkpoint. The maps may have been edited since. */
  loadProgress(progress: Progress | string): { readonly lost: readonly Loss[] };
  /** Stops all its actors and drops its listeners, for good. It can still be read, and calls to it do nothing. */
  stop(): void;
}

/** Options of `createGame`. */
export interface GameOptions<A extends Ability = never, Data = GameData, K = EntityKind> {
  /** The level to play or, with `rooms`, the one of them to start in. */
  readonly level: Level;
  /** Levels to play as one world. Each lies at its `place`, and all positions are in the world's pixels. */
  readonly rooms?: readonly Level[];
  /** How many play, or a list with each one's own options. Default 1. */
  readonly players?: number | readonly PlayerOptions<NoInfer<ExtrasOf<A>['tuning']>>[];
  /** The player's tuning and abilities. */
  readonly tuning?: Partial<Tuning & NoInfer<ExtrasOf<A>['tuning']>>;
  readonly abilities?: readonly A[];
  /** The names of those that start switched off. */
  readonly disabled?: readonly NoInfer<ExtrasOf<A>['name']>[];
  /** What `game.data` starts as: an object of plain JSON. */
  readonly data?: Data;
  /** Your own kinds of entity. One with a built-in type takes that one's place. */
  readonly entities?: readonly K[];
  /** The runtime of its characters. The game machine itself is always an actor. */
  readonly runtime?: 'actor' | 'compiled';
  /** Default 60. */
  readonly tickRate?: number;
  /** Seconds from a death to the respawn. Default 0.5. */
  readonly respawnDelay?: number;
  /** A death puts back the coins gathered since the last checkpoint. */
  readonly loseCoinsOnDeath?: boolean;
}
