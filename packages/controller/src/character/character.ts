import type { ActorRef, MachineSnapshot, MetaObject, StateSchema, StateValue } from 'xstate';
import type { Ability, CharacterContext, EventOf, Extras, ExtrasOf, NameOf } from '../extension/ability.js';
import type { Point, Rect } from '../geometry.js';
import type { Direction } from '../level/level.js';
import type { CharacterStart, Switches } from '../rules/blueprint.js';
import type { CharacterEvent, Input } from '../rules/events.js';
import type { BodyOptions } from '../rules/body-options.js';
import type { CharacterSignals, Signal } from '../rules/signals.js';
import type { Tuning } from '../tuning/tuning.js';
import type { Saved, World } from '../world/world.js';

/** What the character's actor emits and sends to its parent: its signals, and `failed` for a refused event. */
export type CharacterEmitted =
  | { [Name in keyof CharacterSignals]: Signal<CharacterSignals, Name> }[keyof CharacterSignals]
  | { readonly type: 'failed'; readonly error: unknown };

/** XState's snapshot of a character. Each active state's name is a tag. */
export type CharacterMachineSnapshot = MachineSnapshot<
  CharacterContext,
  CharacterEvent,
  Record<never, never>,
  StateValue,
  string,
  unknown,
  MetaObject,
  StateSchema
>;

/** The states of the chart without abilities. `jump` is any rise through the air, and `fall` the rest. */
export type CharacterState = 'idle' | 'run' | 'jump' | 'fall' | 'dead' | 'respawning';

/** What the body met in its last step. */
export interface Contacts {
  readonly floor: boolean;
  readonly ceiling: boolean;
  /** A wall on that side stopped it. Standing beside one is no contact. */
  readonly left: boolean;
  readonly right: boolean;
  /** The id of the platform being ridden, or 0. */
  readonly platform: number;
  /** The other character that it stands on, and the one that it is pushing. Each is left out when there is none. */
  readonly standingOn?: Character;
  readonly pushing?: Character;
}

/** A character's state as JSON, to keep or send. Only `format` and `version` are for reading. */
export interface CharacterSnapshot {
  readonly format: 'surefoot-character';
  readonly version: number;
}

/** A body in a world, driven by the statechart. Pixels, y down. What it returns is valid until its next step. */
export interface Character<Adds extends Extras = Extras> {
  readonly world: World;
  /** The XState actor. Undefined on the compiled runtime. */
  readonly actor: ActorRef<CharacterMachineSnapshot, CharacterEvent, CharacterEmitted> | undefined;
  /** The innermost movement state. */
  readonly state: CharacterState | Adds['state'];
  /** The chart's context, abilities' memory included. */
  readonly context: Readonly<CharacterContext & Adds['memory']>;
  /** The tuning in force: `baseTuning` with the `modifiers` laid over it. */
  readonly tuning: Tuning & Adds['tuning'];
  readonly baseTuning: Tuning & Adds['tuning'];
  readonly modifiers: { readonly [name: string]: Partial<Tuning & Adds['tuning']> };
  /** The abilities that it was made with, whether on or off. */
  readonly abilities: readonly Ability[];
  /** The names of the abilities that are switched off, in alphabetical order. */
  readonly disabled: readonly NameOf<Adds>[];
  /** The middle of the feet. */
  readonly position: Point;
  /** The position a step ago, for drawing between ticks. After a teleport it is the position. */
  readonly previous: Point;
  /** In px/s. It leaves out the motion of the ground being stood on. */
  readonly velocity: Point;
  /** The collision box, on whole pixels. */
  readonly body: Rect;
  readonly grounded: boolean;
  /** 1 for right, -1 for left. Under sideways gravity, 1 is down the screen. */
  readonly facing: 1 | -1;
  /** The way that gravity pulls it now. */
  readonly gravityDirection: Direction;
  readonly contacts: Contacts;
  /** The ground's rise over run, positive when it rises to the right. 0 in the air. */
  readonly slope: number;
  /** Hazards do nothing to it for now. */
  readonly invulnerable: boolean;

  /** Whether a state is active, in any region and at any depth. */
  isIn(state: CharacterState | 'alive' | 'grounded' | 'airborne' | Adds['state']): boolean;
  /** Runs one tick, with the buttons as they are held. Step the world first. */
  step(input?: Input & Adds['input']): void;
  /** Listens for a signal, and returns the function that stops listening. A listener's error is reported, not thrown. */
  on<Name extends keyof (CharacterSignals & Adds['signals'])>(
    type: Name,
    listener: (signal: Signal<CharacterSignals & Adds['signals'], Name>) => void,
  ): () => void;
  /** Listens for every signal. */
  on(type: '*', listener: (signal: { readonly type: string }) => void): () => void;
  /** Changes any fields of `baseTuning` from now on. It is a setting: snapshots do not hold it. */
  setTuning(changes: Partial<Tuning & Adds['tuning']>): void;
  /** Lays named changes over the tuning, newest on top, until they are taken off with `null`. Snapshots hold them. */
  setModifier(name: string, changes: Partial<Tuning & Adds['tuning']> | null): void;
  /** Switches one of its abilities on. */
  enable(ability: NameOf<Adds>): void;
  /** Switches one off, and ends its move. */
  disable(ability: NameOf<Adds>): void;
  /** Gives back what the ground would, such as dashes, air jumps and stamina, in time for the next tick. */
  refill(): void;
  /** Sends an event that one of its abilities declares, or any that its machine takes. */
  send(event: CharacterEvent | EventOf<Adds>): void;
  /** Turns its gravity, as soon as the turned body has room. A zone with a direction overrules it. */
  setGravityDirection(direction: Direction): void;
  /** Kills it, if it is alive. The cause defaults to `'killed'`. */
  kill(cause?: string): void;
  /** Brings it back at a point, from any state, with no old speed, press or ride. */
  respawn(position: Point): void;
  /** Puts its feet at a point, or at the nearest free one, and stops it unless `keepSpeed` is set. */
  teleport(position: Point, options?: { readonly keepSpeed?: boolean }): void;
  /** Moves it to another world with the same tick rate, keeping its speed. */
  enter(world: World, position: Point): void;
  /** Adds to its velocity, in px/s. */
  impulse(velocity: Point): void;
  /**
   * Sets its velocity and ends any ability's move. It ignores input for `lockTime` seconds (default 0.25) and
   * hazards for `invulnerableTime` (default 1).
   */
  knockback(velocity: Point, options?: { readonly lockTime?: number; readonly invulnerableTime?: number }): void;
  /** Changes the body's size about its feet, as for a crouch. False, and no change, when there is no room. */
  resize(size: { readonly width?: number; readonly height?: number }): boolean;
  snapshot(): CharacterSnapshot;
  /** Goes back to a snapshot from either runtime, with no signals. Listeners and `actor` stay valid. */
  restore(snapshot: CharacterSnapshot): void;
  /** The quick, unchecked form of `snapshot`, for rollback and search. */
  save(): Saved<'character'>;
  load(saved: Saved<'character'>): void;
  /** Stops its actor and drops its listeners, for good. It can still be read, and calls to it do nothing. */
  stop(): void;
}

/** Options of `createCharacter`. */
export interface CharacterOptions<A extends Ability = never>
  extends BodyOptions,
    CharacterStart<NoInfer<ExtrasOf<A>['tuning']>>,
    Switches<NoInfer<ExtrasOf<A>['name']>> {
  readonly abilities?: readonly A[];
  /** `'actor'`, the default, is a real XState actor. `'compiled'` runs the same machine as tables, for crowds and search. */
  readonly runtime?: 'actor' | 'compiled';
}
