import { checkInteger, checkKeys, checkNumber } from '../checks/check.js';
import { round } from '../geometry.js';
import { limits } from '../limits.js';
import type { Tuning } from './tuning.js';

/** The rises of the ticks fall evenly to nothing, so they sum to the first one × (ticks + 1) / 2. */
function arc(height: number, ticks: number, rate: number): Pick<Tuning, 'gravity' | 'jumpSpeed'> {
  const jumpSpeed = (2 * height * rate) / (ticks + 1);
  return { gravity: (jumpSpeed * rate) / ticks, jumpSpeed };
}

/**
 * The gravity and jump speed that reach `height` px after `timeToApex` seconds. It allows for the
 * simulation's whole ticks, which the textbook formula does not.
 */
export function jumpFromHeight(jump: {
  readonly height: number;
  readonly timeToApex: number;
  /** Default 60. */
  readonly tickRate?: number;
}): Pick<Tuning, 'gravity' | 'jumpSpeed'> {
  checkKeys('jump', jump, ['height', 'timeToApex', 'tickRate']);
  const rate = checkInteger('tickRate', jump.tickRate ?? 60, limits.minTickRate, limits.maxTickRate);
  const height = checkNumber('height', jump.height, 0.001, limits.coordinate);
  const ticks = Math.max(1, round(checkNumber('timeToApex', jump.timeToApex, 0.001, 60) * rate));
  return arc(height, ticks, rate);
}

const starter: Tuning = {
  width: 10,
  height: 14,
  runSpeed: 200,
  walkScale: 1,
  acceleration: 1600,
  deceleration: 2200,
  drag: 0,
  turnScale: 1,
  airAccelerationScale: 1,
  airDecelerationScale: 1,
  gravity: 980,
  jumpSpeed: 400,
  runJumpBonus: 0,
  jumpCut: 0.5,
  fallGravityScale: 1,
  apexSpeed: 0,
  apexGravityScale: 0.5,
  maxFallSpeed: 1000,
  coyoteTime: 0.1,
  jumpBufferTime: 0.1,
  autoJump: false,
  cornerCorrection: 0,
  ceilingHangTime: 0,
  stepHeight: 2,
  maxSlope: 1,
  slipDistance: 4,
  hurtInset: 1,
  inheritVelocity: 'all',
  respawnTime: 0.25,
};

const preset = (changes: Partial<Tuning>): Tuning => Object.freeze({ ...starter, ...changes });

/** By itself, so that a game that uses no other preset bundles no other. */
export const snappy = preset({
  runSpeed: 120,
  acceleration: 1400,
  deceleration: 1800,
  turnScale: 1.5,
  airAccelerationScale: 0.8,
  airDecelerationScale: 0.6,
  // 54 px in 0.35 s.
  ...arc(54, 21, 60),
  fallGravityScale: 2,
  maxFallSpeed: 330,
  cornerCorrection: 5,
  stepHeight: 3,
  hurtInset: 2,
  inheritVelocity: 'upward',
});

/** Whole tunings to start from. */
export const presets: {
  /** Godot's feel, for 16 px tiles. */
  readonly starter: Tuning;
  /** GameMaker's feel, for 64 px tiles: full speed at once, a slide, and no forgiveness. */
  readonly classic: Tuning;
  /** The default, for 16 px tiles: forgiving, with a fast fall. */
  readonly snappy: Tuning;
  /** For 32 px tiles: a run button and momentum. */
  readonly runner: Tuning;
} = /* @__PURE__ */ (() => ({
  starter: preset({}),
  classic: preset({
    width: 64,
    height: 64,
    runSpeed: 420,
    acceleration: 1e6,
    deceleration: 0,
    drag: 6,
    gravity: 3600,
    jumpSpeed: 900,
    jumpCut: 1,
    maxFallSpeed: 3600,
    coyoteTime: 0,
    jumpBufferTime: 0,
    autoJump: true,
    stepHeight: 8,
    slipDistance: 16,
    hurtInset: 4,
    inheritVelocity: 'none',
  }),
  snappy,
  runner: preset({
    width: 20,
    height: 28,
    runSpeed: 360,
    walkScale: 0.6,
    acceleration: 800,
    deceleration: 900,
    turnScale: 2.2,
    airAccelerationScale: 0.9,
    airDecelerationScale: 0.3,
    ...jumpFromHeight({ height: 100, timeToApex: 0.38 }),
    runJumpBonus: 0.12,
    jumpCut: 0.45,
    fallGravityScale: 1.7,
    apexSpeed: 60,
    maxFallSpeed: 700,
    cornerCorrection: 8,
    stepHeight: 6,
    slipDistance: 8,
    hurtInset: 4,
    inheritVelocity: 'upward',
  }),
}))();

/** The tile size that each preset was made for: the `from` of `scaleTuning`. */
export const presetTileSizes: Readonly<Record<keyof typeof presets, number>> = {
  starter: 16,
  classic: 64,
  snappy: 16,
  runner: 32,
};
