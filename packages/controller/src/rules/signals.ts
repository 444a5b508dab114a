import type { Point } from '../geometry.js';

/** What a character reports, by name. Listeners hear them in order, once the step or call has finished. */
export interface CharacterSignals {
  jumped: {
    /** `'ground'` for the ordinary jump, coyote time included; else the ability's word for it. */
    readonly kind: string;
    /** It took off from the air, within coyote time. */
    readonly coyote: boolean;
    /** The press came on an earlier tick. */
    readonly buffered: boolean;
    /** Which tick of coyote time it was, from 1; else 0. */
    readonly coyoteTick: number;
    /** Ticks between the press and the take-off. */
    readonly bufferedTicks: number;
    /** Upward, in px/s. */
    readonly speed: number;
    readonly position: Point;
  };
  /** Jump was let go while rising, after being held for so many ticks. */
  jumpCut: { readonly ticks: number };
  landed: { readonly speed: number; readonly position: Point };
  /** The head met a ceiling. */
  bumped: { readonly speed: number };
  /** The head was moved sideways off a corner; the distance is negative to the left. */
  pushedOff: { readonly distance: number };
  /** A bouncy surface or a spring threw it up. */
  bounced: { readonly speed: number; readonly position: Point };
  /** It dropped through one-way ground. */
  dropped: { readonly position: Point };
  boarded: { readonly platform: number };
  alighted: { readonly platform: number };
  entered: { readonly zone: number; readonly name: string | undefined };
  exited: { readonly zone: number; readonly name: string | undefined };
  /** It touches a hazard that is set to hurt. Sent on every such tick, unless it is invulnerable. */
  hurt: { readonly cause: string };
  /** The simulation's own causes are `'fell'`, `'crushed'` and those of hazards. */
  died: { readonly cause: string; readonly position: Point };
  /** `respawn` was called. */
  respawning: { readonly position: Point };
  /** `respawning` is over and the player has control. */
  respawned: { readonly position: Point };
  /** It is inside a solid with no free place near, and cannot move until there is one. */
  stuck: { readonly position: Point };
}

export const signalNames: readonly string[] =
  'jumped jumpCut landed bumped pushedOff bounced dropped boarded alighted entered exited hurt died respawning respawned stuck'.split(
    ' ',
  );

/** A signal as a listener gets it: its name in `type`, beside its data. */
export type Signal<Signals, Name extends keyof Signals> = { readonly type: Name } & Signals[Name];

export interface AnySignal {
  readonly type: string;
  readonly [field: string]: unknown;
}
