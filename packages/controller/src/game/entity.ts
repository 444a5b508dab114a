import type { AnyActorRef, AnyStateMachine, AnyStateNode } from 'xstate';
import type { Ability } from '../character/ability.js';
import type { Character } from '../character/character.js';
import type { Tuning } from '../character/tuning.js';
import { checkKeys, checkObject, checkString, refuse, SurefootError } from '../checks/check.js';
import type { Point, Rect } from '../geometry.js';
import type { Entity, Json } from '../level/level.js';
import type { Game } from './game.js';

/** The `input` of an entity's machine: the entity as the level has it, and the id that the game gave it. */
export interface EntityInput extends Entity {
  readonly id: string;
}

/** Sent to an entity on each tick that the living player touches it. */
export interface TouchEvent {
  readonly type: 'touch';
  /** The player came down on its upper half: a stomp. */
  readonly fromAbove: boolean;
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
export interface EntityCharacter {
  readonly tuning?: Partial<Tuning>;
  readonly abilities?: readonly Ability[];
  readonly facing?: 1 | -1;
}

const CHARACTER_KEYS = ['tuning', 'abilities', 'facing'];

/** The character that a kind gives to one entity, if any. */
export function characterOf({ type, character }: EntityKind, entity: Entity): EntityCharacter | undefined {
  if (typeof character !== 'function') return character;
  return checkKeys(`the character of a ${type}`, character(entity), CHARACTER_KEYS);
}

/**
 * A kind of child for the game machine, made for each level entity of its type. All its state must be in its
 * machine and its character, and then snapshots and replays include it.
 */
export interface EntityKind {
  readonly type: string;
  /**
   * An XState machine whose input is an `EntityInput` and whose context is JSON. It gets `touch` events, and signals
   * with `sendParent`. In a state tagged `solid` it blocks the way; in one tagged `target`, projectiles send it `hit`.
   */
  readonly machine: AnyStateMachine;
  /** Gives it a character of its own, standing at the bottom middle of its box. A function suits it to each entity. */
  readonly character?: EntityCharacter | ((entity: Entity) => EntityCharacter);
  /** Runs each tick after the player's step. The place to look at the world, step the character and send events. */
  readonly step?: (self: GameEntity, game: Game) => void;
  /** The game's answers to its signals, by name. */
  readonly rules?: { readonly [signal: string]: (signal: EntitySignal, self: GameEntity, game: Game) => void };
}

function checkStates(field: string, node: AnyStateNode): void {
  const [feature, instead] = node.after.length
    ? ['after', 'Count ticks in its context']
    : node.invoke.length
      ? ['invoke', 'Send a signal, and let a rule spawn an entity']
      : node.type === 'history'
        ? ['a history state', 'Keep what to return to in its context']
        : node.type === 'final' && !node.parent?.parent
          ? ['a final state', 'Use an ordinary state, or let a rule remove the entity']
          : [];
  if (feature)
    throw new SurefootError(`${field} uses ${feature} at "${node.id}", which a restore would lose. ${instead}.`);
  for (const child of Object.values(node.states)) checkStates(field, child);
}

export function checkKind(field: string, value: unknown): EntityKind {
  const kind = checkKeys(field, value, ['type', 'machine', 'character', 'step', 'rules']);
  checkString(`${field}.type`, kind.type);
  const root = (kind.machine as AnyStateMachine | undefined)?.root;
  checkStates(`${field}.machine`, root ?? refuse(`${field}.machine`, kind.machine, 'an XState 5 machine'));
  if (typeof kind.character !== 'function') checkKeys(`${field}.character`, kind.character ?? {}, CHARACTER_KEYS);
  const functions = Object.entries(checkObject(`${field}.rules`, kind.rules ?? {})).map(([key, rule]) => [
    `rules.${key}`,
    rule,
  ]);
  for (const [name, given] of kind.step === undefined ? functions : [...functions, ['step', kind.step]]) {
    if (typeof given !== 'function') refuse(`${field}.${name as string}`, given, 'a function');
  }
  return value as EntityKind;
}
