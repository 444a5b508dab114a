import { checkNumber, refuse } from '../checks/check.js';
import { nearMiss, warnOnce } from '../checks/misspelt.js';
import { limits } from '../limits.js';

/** What a loop calls, and how often. */
export interface LoopOptions {
  /** Advances the game by one tick. Read input here, not in `draw`. */
  readonly step: () => void;
  /**
   * Called once a frame, paused or not. Draw things at `previous + (position - previous) * alpha`.
   * `seconds` is the game time that the frame covered, for animation.
   */
  readonly draw?: (alpha: number, seconds: number) => void;
  /** Ticks a second; use the world's. Default 60. */
  readonly tickRate?: number;
  /** The most real time that one frame makes up for, in seconds. The rest of a longer gap is dropped. Default 0.1. */
  readonly maxCatchUp?: number;
}

/** A fixed-step loop. It has no clock: the host feeds it the time of each frame. */
export interface Loop {
  /** Runs the ticks that are due at this time in milliseconds, then draws. Returns how many ran. */
  frame(timestamp: number): number;
  /** Stops time. Frames still draw. */
  pause(): void;
  resume(): void;
  /** Runs exactly one tick now, paused or not. */
  step(): void;
  /** Calls `listener` at the end of every tick. Returns the function that stops it. */
  onTick(listener: () => void): () => void;
  readonly paused: boolean;
  /** Game seconds per real second: 0.25 is slow motion. From 0.01 to 16. */
  speed: number;
  /** How far the picture is from the previous tick to the latest, from 0 to 1. It is 1 while paused. */
  readonly alpha: number;
}

/** In ticks. Without it, rounding makes frames of exactly one tick run none and then two. */
const slack = 1e-6;

/** In ticks: how early or late a tick may run, so that a screen at the tick rate gets as many on every frame. */
const leeway = 0.35;

const nearest = (ticks: number): number => Math.floor(ticks + 0.5);

/** Returns the function that is given each frame's length in ticks, and says whether the screen keeps time with them. */
function watchRefreshRate(): (length: number) => boolean {
  let frames = 0;
  let meanError = 0;
  return (length) => {
    const error = length - nearest(length);
    frames = Math.min(frames + 1, 30);
    meanError += (error - meanError) / frames;
    // Jitter cancels out of the mean, more so with each frame. Another refresh rate does not.
    return length > 0.5 && Math.abs(error) < leeway && Math.abs(meanError) < 0.02 + 0.14 / frames;
  };
}

/** Makes a loop that runs `step` at a fixed rate, however often `frame` is called. */
export function createLoop(options: LoopOptions): Loop {
  const { step, draw } = options;
  if (typeof step !== 'function') refuse('loop.step', step, 'a function');
  for (const key of Object.keys(options)) {
    const meant = nearMiss(key, ['draw', 'tickRate', 'maxCatchUp']);
    if (meant && !(meant in options)) warnOnce(`The loop has no option "${key}". Did you mean "${meant}"?`);
  }
  const tickRate = checkNumber('loop.tickRate', options.tickRate ?? 60, limits.minTickRate, limits.maxTickRate);
  const maxCatchUp = checkNumber('loop.maxCatchUp', options.maxCatchUp ?? 0.1, 0.001, 60);
  let lastTimestamp: number | undefined;
  let owedTicks = 0;
  let steppedByHand = 0;
  let paused = false;
  let justResumed = false;
  let speed = 1;
  const keepsTime = watchRefreshRate();
  const listeners = new Set<() => void>();

  function tick(): void {
    step();
    for (const listener of listeners) listener();
  }

  const alpha = (): number => (paused ? 1 : Math.min(1, Math.max(0, owedTicks)));

  return {
    frame(timestamp) {
      checkNumber('timestamp', timestamp, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
      const gap = Math.max(0, timestamp - (lastTimestamp ?? timestamp)) / 1000;
      lastTimestamp = timestamp;
      const seconds = paused ? 0 : Math.min(gap, maxCatchUp) * speed;
      const length = seconds * tickRate;
      // A step that threw or paused may have left ticks unpaid; they must not pile up.
      owedTicks = Math.min(owedTicks, 1 + leeway) + length;
      const left = owedTicks - nearest(length);
      const steady = length > 0 && keepsTime(length) && !justResumed && left > -leeway && left < 1 + leeway;
      const due = steady ? nearest(length) : Math.floor(owedTicks + slack);
      justResumed = false;
      let ticks = 0;
      while (!paused && ticks < due) {
        owedTicks -= 1;
        ticks++;
        tick();
      }
      const shown = seconds + steppedByHand / tickRate;
      steppedByHand = 0;
      draw?.(alpha(), shown);
      return ticks;
    },
    pause() {
      paused = true;
    },
    resume() {
      // The paused picture showed the latest tick, so the next is due at once: nothing moves backward.
      if (paused) [owedTicks, justResumed] = [1, true];
      paused = false;
    },
    step() {
      steppedByHand++;
      tick();
    },
    onTick(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    get paused() {
      return paused;
    },
    get speed() {
      return speed;
    },
    set speed(value) {
      speed = checkNumber('loop.speed', value, 0.01, 16);
    },
    get alpha() {
      return alpha();
    },
  };
}
