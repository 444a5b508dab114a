import { checkBoolean, checkChoice, checkInteger, checkKeys, checkNumber } from '../checks/check.js';
import { limits } from '../limits.js';

/** Everything that sets how a character feels. Lengths are px, speeds px/s and times seconds. */
export interface Tuning {
  /** The body's size, in whole pixels. */
  readonly width: number;
  readonly height: number;
  /** Top speed on foot. */
  readonly runSpeed: number;
  /** The part of `runSpeed` reached without the `run` button. At 1 there is no run button. */
  readonly walkScale: number;
  /** How fast speed is gained while a direction is held. */
  readonly acceleration: number;
  /** How fast speed is lost while none is. */
  readonly deceleration: number;
  /** The part of its speed lost each second while no direction is held, for a slide that tails off. */
  readonly drag: number;
  /** Multiplies `acceleration` while moving against the held direction. */
  readonly turnScale: number;
  /** Multiplies `acceleration` in the air. */
  readonly airAccelerationScale: number;
  /** Multiplies `deceleration` and `drag` in the air. */
  readonly airDecelerationScale: number;
  readonly gravity: number;
  /** Upward speed at take-off. `jumpFromHeight` works out this and `gravity`. */
  readonly jumpSpeed: number;
  /** The part of `jumpSpeed` added when taking off at `runSpeed`. */
  readonly runJumpBonus: number;
  /** Multiplies the upward speed, once, when jump is let go. At 1 every jump is a full one. */
  readonly jumpCut: number;
  /** Multiplies gravity while falling. */
  readonly fallGravityScale: number;
  /** Slower than this, up or down, a held jump hangs. 0 turns the hang off. */
  readonly apexSpeed: number;
  /** Multiplies gravity during that hang. */
  readonly apexGravityScale: number;
  readonly maxFallSpeed: number;
  /** How long after leaving a ledge a jump still works. */
  readonly coyoteTime: number;
  /** How long a press waits for the ground. */
  readonly jumpBufferTime: number;
  /** Holding jump takes off again on landing. */
  readonly autoJump: boolean;
  /** The most that a rising head is pushed sideways off a corner. */
  readonly cornerCorrection: number;
  /** How long a held jump keeps its upward speed against a ceiling. At 0, the default, the ceiling ends the rise. */
  readonly ceilingHangTime?: number;
  /** The tallest step that is walked up, or followed down. */
  readonly stepHeight: number;
  /** The steepest ground to stand on, as rise over run: 1 is 45°. */
  readonly maxSlope: number;
  /** The most that a squeezed body slips round a corner before it is crushed. */
  readonly slipDistance: number;
  /** How far inside the body the hurt box lies, on every side. */
  readonly hurtInset: number;
  /** What a jump keeps of its platform's velocity. `'upward'` is all but downward. */
  readonly inheritVelocity: 'all' | 'upward' | 'none';
  /** How long `respawning` lasts. */
  readonly respawnTime: number;
}

/** What one tuning field accepts. A field with no unit, range or choices is a switch. */
export interface TuningField {
  /** `scaleTuning` scales the fields whose unit starts with px. */
  readonly unit?: 'px' | 'px/s' | 'px/s²' | 's' | '1/s' | '×';
  /** Default 0. */
  readonly min?: number;
  readonly max?: number;
  /** Only whole numbers. */
  readonly whole?: boolean;
  readonly choices?: readonly string[];
}

const size: TuningField = { unit: 'px', min: 1, max: limits.bodySize, whole: true };
const pixels: TuningField = { unit: 'px', max: 256, whole: true };
const speed: TuningField = { unit: 'px/s', max: limits.speed };
const rate: TuningField = { unit: 'px/s²', max: 1e12 };
const time: TuningField = { unit: 's', max: 60 };
const scale: TuningField = { unit: '×', max: 100 };
const part: TuningField = { unit: '×', max: 1 };

/** The unit and range of every field of `Tuning`. */
export const tuningFields: { readonly [Name in keyof Tuning]-?: TuningField } = {
  width: size,
  height: size,
  runSpeed: speed,
  walkScale: part,
  acceleration: rate,
  deceleration: rate,
  drag: { unit: '1/s', max: 1000 },
  turnScale: scale,
  airAccelerationScale: scale,
  airDecelerationScale: scale,
  gravity: rate,
  jumpSpeed: speed,
  runJumpBonus: scale,
  jumpCut: part,
  fallGravityScale: scale,
  apexSpeed: speed,
  apexGravityScale: scale,
  maxFallSpeed: speed,
  coyoteTime: time,
  jumpBufferTime: time,
  autoJump: {},
  cornerCorrection: pixels,
  ceilingHangTime: time,
  stepHeight: pixels,
  maxSlope: { unit: '×', min: 0.125, max: 8 },
  slipDistance: pixels,
  hurtInset: pixels,
  inheritVelocity: { choices: ['all', 'upward', 'none'] },
  respawnTime: time,
};

let latest: Readonly<Record<string, unknown>> = {};

/** Lays changes that are known to be good over a tuning. */
export function withChanges<T extends object>(base: T, changes: object): T {
  return Object.freeze({ ...base, ...changes });
}

/** Checks `changes` and lays them over a whole tuning. The result is frozen. */
export function mergeTuning<T extends object>(
  base: T,
  changes: unknown,
  fields: Readonly<Record<string, TuningField>>,
  field = 'tuning',
): T {
  const merged = { ...base } as Record<string, unknown>;
  for (const [key, value] of Object.entries(checkKeys(field, changes, Object.keys(fields)))) {
    if (value === undefined) continue;
    const { min = 0, max = limits.speed, whole, choices } = fields[key]!;
    const name = `${field}.${key}`;
    if (choices) merged[key] = checkChoice(name, value, choices);
    else if (typeof merged[key] === 'boolean') merged[key] = checkBoolean(name, value);
    else merged[key] = (whole ? checkInteger : checkNumber)(name, value, min, max);
  }
  // A crowd made with one tuning shares one object, which then stays in the processor's cache.
  if (JSON.stringify(merged) !== JSON.stringify(latest)) latest = Object.freeze(merged);
  return latest as T;
}
