import type { Call, Character, Input, Subject, Tuning } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import type { Capture, Message } from '@surefoot/controller/tools';
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

/** A signal of the player, or of one of the game's entities. */
export interface HeardSignal {
  readonly type: string;
  readonly [field: string]: unknown;
}

export const NONE: readonly never[] = [];

export const gameOf = (subject: Subject): Game | undefined => ('player' in subject ? subject : undefined);
export const playersOf = (subject: Subject): readonly Character[] =>
  'player' in subject ? subject.players : [subject];
/** `who`, here and elsewhere, is the index of the player that is followed. */
export const playerOf = (subject: Subject, who = 0): Character => playersOf(subject)[who]!;
/** A player's name in calls and messages. */
export const playerId = (who: number): string => (who === 0 ? 'player' : `player${who + 1}`);

/** The name of the level, or of the room that a game is in. */
export const levelName = (subject: Subject): string => (gameOf(subject) ?? subject.world).level?.name ?? '';

/** A tick's input as a watcher hears it: the first player's, with those of the others beside it. */
export type Inputs = Input & { readonly others?: readonly Input[] };

/** One recorded tick. The history overwrites its frames as it goes round, so do not keep one. */
export class Frame {
  tick = 0;

  // What led to it, in order. These are enough to run it again.
  callsBefore: readonly Call[] = NONE;
  worldStepped = true;
  inputs: Inputs = {};
  callsAfter: readonly Call[] = NONE;

  // The followed player just after its step. Its place is in the world's axes, and its speeds are in its own.
  input: Input = {};
  states: readonly AnyStateNode[] = NONE;
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  gravity: Character['gravityDirection'] = 'down';
  /** The stick was held towards its feet. */
  heldDown = false;
  onWall = false;
  disabled: readonly string[] = NONE;
  grounded = false;
  coyote = -1;
  buffer = -1;
  lockTicks = 0;
  /** The game was over, so it took no input. */
  finished = false;

  signals: readonly HeardSignal[] = NONE;
  messages: readonly Message[] = NONE;
  /** The transitions of the latest tick that took any, and that tick. */
  transitions: readonly AnyTransitionDefinition[] = NONE;
  transitionTick = 0;

  // Everything at the end of the tick.
  moment!: Capture;
  /** The followed player's tuning, with its modifiers and without. */
  tuning!: Tuning;
  baseTuning!: Tuning;
  hostState: unknown = undefined;

  get state(): string {
    return this.states[0]!.key;
  }
}

/** The shipped abilities' states that are off the ground, yet take a press of jump as the ground does. */
export const HOLDS: readonly string[] = ['climb', 'hang', 'wallClimb'];

/** Whether a jump can start from where a tick ended. */
export const hasFooting = (frame: Frame): boolean => frame.grounded || HOLDS.includes(frame.state);
