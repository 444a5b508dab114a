/**
 * Runs in the page before its own scripts, and takes over `requestAnimationFrame`: time then moves only by
 * `window.runFrames`. Software WebGL is slow, so of each run only the last frame reaches the canvas.
 */
export function takeOverFrames(): void {
  let waiting = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  let now = 0;
  let skipping = false;
  let drawCalls = 0;

  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);

  for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const real = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      if (name !== 'clear') drawCalls++;
      if (!skipping) real.apply(this, values);
    };
  }

  window.runFrames = (count: number, milliseconds: number, draws: boolean): number => {
    for (let frame = 1; frame <= count; frame++) {
      const due = waiting;
      waiting = new Map();
      now += milliseconds;
      drawCalls = 0;
      skipping = frame < count || !draws;
      for (const callback of due.values()) callback(now);
    }
    skipping = false;
    return drawCalls;
  };
}

/** Runs after `takeOverFrames`, for engines that read the clock rather than the frame's time. */
export function takeOverClock(): void {
  let now = 1;
  const request = window.requestAnimationFrame;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => request((time) => callback((now = time + 1)));
}
