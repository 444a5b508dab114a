import type { Input, PlatformOptions, Point, ShapeName, Tuning } from '@surefoot/controller';

/** Holds the controls for some ticks. */
export interface Hold extends Input {
  readonly ticks: number;
  /** The host moves a platform by this much on each of those ticks. */
  readonly drive?: Point & { readonly platform: number };
  readonly dash?: boolean;
  readonly shoot?: boolean;
  readonly grab?: boolean;
}

/** What the host does between two ticks. Platforms go by id: the level's own count from 1. */
export type HostCall =
  | { readonly call: 'setTile'; readonly column: number; readonly row: number; readonly shape: ShapeName | null }
  | { readonly call: 'addPlatform'; readonly options: PlatformOptions }
  | { readonly call: 'teleportPlatform'; readonly platform: number; readonly by: Point }
  | { readonly call: 'removePlatform'; readonly platform: number }
  | { readonly call: 'teleport' | 'respawn'; readonly position: Point }
  | { readonly call: 'impulse' | 'knockback'; readonly velocity: Point }
  | { readonly call: 'resize'; readonly width: number; readonly height: number }
  | { readonly call: 'setTuning'; readonly changes: Partial<Tuning> }
  | { readonly call: 'kill' | 'snapshot' | 'restore' };

export type Step = Hold | HostCall;

/** A run, as plain JSON. */
export interface Setup {
  /** A text level. It may be indented as a whole. */
  readonly level: string;
  /** Laid over `presets.starter`. */
  readonly tuning?: Partial<Tuning>;
  /** Pixels from the level's spawn to where the character starts. */
  readonly offset?: Point;
  readonly tickRate?: number;
  readonly script: readonly Step[];
}

/** What can be seen after a tick. Frame 0 is the one before the first tick. */
export interface Frame {
  readonly state: string;
  /** The position, how far it moved in this tick, and the velocity. */
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  readonly vx: number;
  readonly vy: number;
  readonly grounded: boolean;
  /** The side of a wall contact, or 0. */
  readonly wall: number;
  readonly ceiling: boolean;
  /** The id of the platform being ridden, or 0. */
  readonly platform: number;
  /** The feet, measured from the middle of the first platform's top. 0 when there is no platform. */
  readonly along: number;
  readonly below: number;
  readonly signals: readonly { readonly type: string }[];
}

export type Field = Exclude<keyof Frame, 'signals'>;
/** A value, or the least and the most that it may be. */
export type Wanted = number | string | boolean | readonly [least: number, most: number];
export type Match = { readonly [Name in Field]?: Wanted };

/** One thing that must be so. Frames count from 0, or back from the end when negative. */
export type Expectation =
  | { readonly always: Match; readonly from?: number; readonly to?: number }
  | { readonly at: number; readonly is: Match }
  | { readonly sometime: Match }
  /** The least y of the run. */
  | { readonly highest: Wanted }
  | { readonly signal: string; readonly times: number; readonly with?: Readonly<Record<string, Wanted>> }
  /** Another run gives the same frames, once moved by `shift`. */
  | { readonly sameAs: Partial<Setup>; readonly shift?: Point; readonly to?: number }
  /** The last so many frames are the same as those just before them. */
  | { readonly repeats: number };

/** A hard case: a run, and what must come of it. */
export interface Scenario extends Setup {
  /** For the address bar. */
  readonly name: string;
  readonly title: string;
  /** `expect`, in words. */
  readonly result: string;
  readonly expect: readonly Expectation[];
  /** Other runs that must meet the same expectations. */
  readonly variants?: readonly Partial<Setup>[];
}
