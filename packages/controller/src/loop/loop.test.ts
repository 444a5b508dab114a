import { describe, expect, test, vi } from 'vitest';
import { createLoop } from './loop.js';

function counted(options = {}) {
  const seen = { ticks: 0, drawn: [] as number[], seconds: 0 };
  const loop = createLoop({
    step: () => seen.ticks++,
    draw(alpha, seconds) {
      seen.drawn.push(seen.ticks - 1 + alpha);
      seen.seconds += seconds;
    },
    ...options,
  });
  loop.frame(5000);
  return { loop, seen };
}

describe.each([30, 50, 60, 75, 90, 120, 144, 240])('drawing at %i Hz', (hertz) => {
  test('runs 60 ticks a second, in even steps on screen', () => {
    const { loop, seen } = counted();
    for (let frame = 1; frame <= hertz * 10; frame++) loop.frame(5000 + (frame * 1000) / hertz);
    expect(seen.ticks).toBe(600);
    expect(seen.seconds).toBeCloseTo(10);
    seen.drawn.slice(1).forEach((place, frame) => expect(place - seen.drawn[frame]).toBeCloseTo(60 / hertz, 5));
  });
});

test('frames of exactly one tick run exactly one', () => {
  const { loop } = counted();
  for (let frame = 1; frame <= 5000; frame++) expect(loop.frame(5000 + (frame * 1000) / 60)).toBe(1);
});

test('a tab hidden for 30 s catches up by 0.1 s, and owes nothing after', () => {
  const { loop } = counted();
  expect(loop.frame(35_000)).toBe(6);
  expect(loop.frame(35_000 + 1000 / 60)).toBe(1);
  expect(counted({ maxCatchUp: 0.25, tickRate: 120 }).loop.frame(35_000)).toBe(30);
});

test('a clock that goes backward runs nothing, then carries on', () => {
  const { loop } = counted();
  expect(loop.frame(1000)).toBe(0);
  expect(loop.frame(1050)).toBe(3);
});

test('paused, it draws the latest tick and moves only by single steps', () => {
  const { loop, seen } = counted();
  loop.frame(5025);
  loop.pause();
  expect(loop.frame(5100)).toBe(0);
  expect(loop.alpha).toBe(1);
  loop.step();
  loop.frame(9000);
  expect(seen.ticks).toBe(2);
  loop.resume();
  loop.frame(9004);
  expect(seen.drawn.map((place) => +place.toFixed(2))).toEqual([-1, 0.5, 1, 2, 2.24]);
});

test('pausing inside a step stops at that tick, and resuming makes no leap', () => {
  let ticks = 0;
  const loop = createLoop({ step: () => ++ticks === 2 && loop.pause() });
  loop.frame(0);
  expect(loop.frame(100)).toBe(2);
  loop.resume();
  expect(loop.frame(101)).toBe(1);
});

test('speed slows time down', () => {
  const { loop, seen } = counted();
  loop.speed = 0.25;
  for (let frame = 1; frame <= 60; frame++) loop.frame(5000 + (frame * 1000) / 60);
  expect(seen.ticks).toBe(15);
});

test('bad numbers are refused by name and change nothing', () => {
  const { loop } = counted();
  expect(() => loop.frame(Number.NaN)).toThrow('timestamp is NaN');
  expect(() => (loop.speed = 0)).toThrow('loop.speed is 0');
  expect(() => counted({ tickRate: 0 })).toThrow('loop.tickRate is 0');
  expect(loop.frame(5050)).toBe(3);
});

test('onTick hears the end of every tick, timed or by hand, until it is stopped', () => {
  const heard = [];
  const loop = createLoop({ step: () => heard.push('step') });
  const stop = loop.onTick(() => heard.push('end'));
  loop.frame(0);
  loop.frame(1000 / 60);
  loop.step();
  stop();
  loop.step();
  expect(heard).toEqual(['step', 'end', 'step', 'end', 'step']);
});

describe('with frame times that are up to 2 ms off', () => {
  function ticksPerFrame(hertz, frames, dropped = -1) {
    const { loop } = counted();
    const jitter = (frame) => ((Math.imul(frame * frame, 0x9e3779b1) >>> 8) / 2 ** 24) * 4 - 2;
    const shown = Array.from({ length: frames }, (_, i) => i + 1).filter((frame) => frame !== dropped);
    return shown.map((frame) => loop.frame(5000 + (frame * 1000) / hertz + jitter(frame)));
  }

  test.each([60, 30])('every frame at %i Hz runs as many ticks', (hertz) => {
    expect(new Set(ticksPerFrame(hertz, 3000))).toEqual(new Set([60 / hertz]));
  });

  test('a dropped frame is made up for once', () => {
    expect(ticksPerFrame(60, 600, 300).filter((ticks) => ticks !== 1)).toEqual([2]);
  });

  test.each([
    [59.94, 2],
    [60.06, 0],
  ])('at %f Hz the game keeps real time, with one odd frame in a thousand', (hertz, odd) => {
    expect(ticksPerFrame(hertz, 5000).filter((ticks) => ticks !== 1)).toEqual(Array(odd ? 4 : 5).fill(odd));
  });
});

test('a misspelt option gives a warning, and a host’s own field none', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  counted({ tickrate: 30, name: 'main' });
  expect(warn.mock.calls).toEqual([['surefoot: The loop has no option "tickrate". Did you mean "tickRate"?']]);
  warn.mockRestore();
});
