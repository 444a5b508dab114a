import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkNumber,
  checkObject,
  checkPoint,
  checkString,
  refuse,
} from '../checks/check.js';
import { nearMiss, warnOnce } from '../checks/misspelt.js';
import type { Point } from '../geometry.js';
import { checkDirection } from '../level/check-parts.js';
import type { Direction } from '../level/level.js';
import { limits } from '../limits.js';

/** The controls as they are held on one tick. Fields that the character does not know are ignored. */
export interface Input {
  /** From -1 (left) to 1 (right). Larger values count as those. */
  readonly moveX?: number;
  /** From -1 (up) to 1 (down). Down with jump drops through a plank. */
  readonly moveY?: number;
  readonly jump?: boolean;
  readonly run?: boolean;
}

/** What the character's machine accepts. Each is what the `Character` method of that name sends. */
export type CharacterEvent =
  | { readonly type: 'tick'; readonly input?: Input }
  | { readonly type: 'kill'; readonly cause?: string }
  | { readonly type: 'respawn'; readonly position: Point }
  | { readonly type: 'teleport'; readonly position: Point; readonly keepSpeed?: boolean }
  | { readonly type: 'impulse'; readonly velocity: Point }
  | {
      readonly type: 'knockback';
      readonly velocity: Point;
      readonly lockTime?: number;
      readonly invulnerableTime?: number;
    }
  | { readonly type: 'resize'; readonly width: number; readonly height: number; readonly force?: boolean }
  | { readonly type: 'enable' | 'disable'; readonly ability: string }
  | { readonly type: 'refill' }
  | { readonly type: 'setGravityDirection'; readonly direction: Direction }
  | { readonly type: 'setModifier'; readonly name: string; readonly changes: object | null };

/** What other bodies and the world send it: a move, in the world's frame. */
export interface Shove {
  readonly type: 'shove';
  /** `ride` is the platforms' own move, and `squeeze` that of a body with a platform behind it. */
  readonly how: 'push' | 'carry' | 'lift' | 'ride' | 'squeeze';
  readonly by: Point;
}

/** What decides which events a character takes. */
export interface Vocabulary {
  readonly abilities: readonly string[];
  /** The types of all the events that come between ticks. */
  readonly calls: readonly string[];
  readonly checkChanges: (name: string, changes: unknown) => unknown;
  /** Checks an event, if it is one that an ability declares. */
  readonly checkOwnEvent?: (event: { readonly type: string }) => void;
}

/** The types of the events that every character takes between ticks. */
export const CALLS: readonly string[] = [
  'kill',
  'respawn',
  'teleport',
  'impulse',
  'knockback',
  'resize',
  'enable',
  'disable',
  'refill',
  'setModifier',
  'setGravityDirection',
];

export const NO_INPUT: Input = {};
export const JUMP = 1;
export const RUN = 2;

function badAxis(name: string, value: unknown): never {
  return refuse(`input.${name}`, value, 'a finite number, from -1 to 1');
}

function bit(name: string, value: unknown, mask: number): number {
  if (value === true) return mask;
  return value === false || value === undefined ? 0 : refuse(`input.${name}`, value, 'true or false');
}

/** Checks a tick's input and returns its buttons as bits. `buttons` starts with jump and run. */
export function readButtons(input: Input, buttons: readonly string[]): number {
  if (typeof input !== 'object' || input === null) checkObject('input', input);
  if (input.moveX !== undefined && !Number.isFinite(input.moveX)) badAxis('moveX', input.moveX);
  if (input.moveY !== undefined && !Number.isFinite(input.moveY)) badAxis('moveY', input.moveY);
  let bits = bit('jump', input.jump, JUMP) | bit('run', input.run, RUN);
  const held = input as Readonly<Record<string, unknown>>;
  // The first few each get a line of their own, since a line that reads only one name is many times faster.
  if (buttons.length === 2) return bits;
  bits |= bit(buttons[2]!, held[buttons[2]!], 4);
  if (buttons.length > 3) bits |= bit(buttons[3]!, held[buttons[3]!], 8);
  if (buttons.length > 4) bits |= bit(buttons[4]!, held[buttons[4]!], 16);
  for (let i = 5; i < buttons.length; i++) bits |= bit(buttons[i]!, held[buttons[i]!], 1 << i);
  return bits;
}

/** The fields of inputs that have been looked at. A host's may have any names, so there is a limit. */
const noted = new Set<string>();

/** Warns of a field that nearly has the name of a control, as `jmup` has. Others are the host's own. */
export function noteMisspelt(input: Input, buttons: readonly string[]): void {
  for (const key in input) {
    if (noted.has(key) || noted.size > 999) continue;
    noted.add(key);
    const meant = nearMiss(key, ['moveX', 'moveY', ...buttons]);
    if (meant && !(meant in input)) warnOnce(`The input "${key}" does nothing. Did you mean "${meant}"?`);
  }
}

export function checkAbility(field: string, name: unknown, { abilities }: Vocabulary): string {
  if (abilities.length === 0) refuse(field, name, "one of the character's `abilities`, and it has none");
  return checkChoice(field, name as string, abilities);
}

/** Checks every event but the tick, which checks its own input before it changes anything. */
export function checkEvent(event: CharacterEvent, vocabulary: Vocabulary): void {
  const { type } = event;
  if (type === 'tick') return;
  if (type === 'kill') checkString('cause', event.cause ?? '');
  if (type === 'respawn' || type === 'teleport') checkPoint('position', event.position);
  if (type === 'teleport') checkBoolean('keepSpeed', event.keepSpeed ?? false);
  if (type === 'impulse' || type === 'knockback') checkPoint(type, event.velocity, limits.speed);
  if (type === 'knockback') {
    for (const key of ['lockTime', 'invulnerableTime'] as const) checkNumber(key, event[key] ?? 0, 0, 3600);
  }
  if (type === 'resize') {
    for (const key of ['width', 'height'] as const) checkInteger(key, event[key], 1, limits.bodySize);
  }
  if (type === 'enable' || type === 'disable') checkAbility('ability', event.ability, vocabulary);
  if (type === 'setGravityDirection') checkDirection('direction', event.direction);
  if (type === 'setModifier') {
    checkString('name', event.name);
    if (event.changes !== null) vocabulary.checkChanges(`modifiers.${event.name}`, event.changes);
  }
  vocabulary.checkOwnEvent?.(event);
}
