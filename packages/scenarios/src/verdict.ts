import type { Expectation, Frame, Setup, Wanted } from './scenario.js';
import { stage } from './stage.js';
import { trace } from './trace.js';

const meets = (value: unknown, wanted: Wanted): boolean =>
  typeof wanted === 'object' ? typeof value === 'number' && value >= wanted[0] && value <= wanted[1] : value === wanted;

const show = (wanted: Wanted): string =>
  typeof wanted === 'object' ? `from ${wanted[0]} to ${wanted[1]}` : String(wanted);

/** The first field that is not as wanted, in words. */
function mismatch(found: object, match: Readonly<Record<string, Wanted>>): string | undefined {
  for (const [field, wanted] of Object.entries(match)) {
    const value = (found as Readonly<Record<string, unknown>>)[field];
    if (!meets(value, wanted)) return `${field} is ${String(value)}, not ${show(wanted)}`;
  }
  return undefined;
}

function difference(frame: Frame, { signals, ...other }: Frame): string | undefined {
  const names = (list: Frame['signals']): string => list.map(({ type }) => type).join(' ') || 'none';
  return mismatch({ ...frame, signals: names(frame.signals) }, { ...other, signals: names(signals) });
}

function fault(expectation: Expectation, frames: readonly Frame[], setup: Setup): string | undefined {
  const index = (at: number): number => (at < 0 ? frames.length + at : at);
  const each = (from: number, to: number, test: (frame: Frame, at: number) => string | undefined) => {
    if (index(from) > index(to) || index(to) >= frames.length) return `The run has no ticks ${from} to ${to}`;
    for (let at = index(from); at <= index(to); at++) {
      const found = test(frames[at]!, at);
      if (found) return `On tick ${at}, ${found}`;
    }
    return undefined;
  };

  if ('always' in expectation) {
    return each(expectation.from ?? 0, expectation.to ?? -1, (frame) => mismatch(frame, expectation.always));
  }
  if ('at' in expectation) return each(expectation.at, expectation.at, (frame) => mismatch(frame, expectation.is));
  if ('sometime' in expectation) {
    const seen = frames.some((frame) => !mismatch(frame, expectation.sometime));
    return seen ? undefined : `No tick has ${JSON.stringify(expectation.sometime)}`;
  }
  if ('highest' in expectation) {
    const y = frames.reduce((least, frame) => Math.min(least, frame.y), Infinity);
    return mismatch({ 'The least y': y }, { 'The least y': expectation.highest });
  }
  if ('signal' in expectation) {
    const { signal, times } = expectation;
    const heard = frames.flatMap(({ signals }) => signals).filter(({ type }) => type === signal);
    if (heard.length !== times) return `${signal} came ${heard.length} times, not ${times}`;
    const wrong = heard.map((one) => mismatch(one, expectation.with ?? {})).find(Boolean);
    return wrong && `In ${signal}, ${wrong}`;
  }
  if ('repeats' in expectation) {
    return each(-expectation.repeats, -1, (frame, at) => difference(frame, frames[at - expectation.repeats]!));
  }
  const { sameAs, shift = { x: 0, y: 0 }, to = -1 } = expectation;
  const others = trace(stage({ ...setup, ...sameAs })).map((it) => ({ ...it, x: it.x + shift.x, y: it.y + shift.y }));
  return each(0, to, (frame, at) => difference(frame, others[at]!));
}

/** What is wrong with the frames of a run, in words. Nothing, if it went as expected. */
export function faults(setup: Setup & { readonly expect: readonly Expectation[] }, frames: readonly Frame[]): string[] {
  return setup.expect.flatMap((expectation) => fault(expectation, frames, setup) ?? []);
}
