import { type Frame, type HeardSignal, hasFooting } from '../history/frame.js';
import type { JumpVerdict } from './explain.js';

type Miss = Pick<JumpVerdict, 'outcome' | 'text' | 'fix'>;

export const count = (amount: number, thing: string): string => `${amount} ${thing}${amount === 1 ? '' : 's'}`;

export const isPress = (frames: readonly Frame[], i: number): boolean =>
  frames[i]!.input.jump === true && !frames[i - 1]!.input.jump;

/** A signal of the player. Those of entities carry an id. */
export const ownSignal = (frame: Frame, type: string): HeardSignal | undefined =>
  frame.signals.find((signal) => signal.type === type && signal.id === undefined);

const ENDS_FLIGHT = ['jumped', 'bounced', 'dropped', 'died', 'respawning'];
const flightEnder = (frame: Frame): string | undefined =>
  ENDS_FLIGHT.find((type) => ownSignal(frame, type)) ?? (frame.state === 'swim' ? 'swim' : undefined);

/** The seconds with the fewest decimals that give so many ticks. */
function secondsFor(ticks: number, tickRate: number): number {
  for (let decimals = 2; ; decimals++) {
    const seconds = Number((ticks / tickRate).toFixed(decimals));
    if (Math.abs(seconds * tickRate - ticks) < 0.45) return seconds;
  }
}

/** Ticks from the last one of coyote time to the press, and since the ground; undefined unless it simply ran out. */
function lateness(
  frames: readonly Frame[],
  press: number,
  tickRate: number,
): [late: number, needed: number] | undefined {
  for (let i = press - 1; i >= 0; i--) {
    const frame = frames[i]!;
    const next = frames[i + 1]!;
    if (frame.grounded || flightEnder(next) || (next.vy < 0 && frame.vy >= 0)) return undefined;
    if (frame.coyote < 0) continue;
    const window = Math.round(frame.tuning.coyoteTime * tickRate);
    return frame.coyote === 0 ? [press - i, window + press - i] : undefined;
  }
  return undefined;
}

/** The first frame from the press on that begins on the ground, or on which the flight ends otherwise, or -1. */
function endOfFlight(frames: readonly Frame[], press: number): number {
  for (let i = press; i < frames.length; i++) if (hasFooting(frames[i - 1]!) || flightEnder(frames[i]!)) return i;
  // The last frame has landed, so the next will begin on the ground.
  return hasFooting(frames.at(-1)!) ? frames.length : -1;
}

const INSTEAD: Readonly<Record<string, string>> = {
  jumped: 'a later press jumped',
  bounced: 'the ground threw it up',
  died: 'it died',
  swim: 'it fell into water',
};

/** Why the press on a frame was not used. */
export function explainMiss(frames: readonly Frame[], press: number, tickRate: number): Miss {
  const frame = frames[press]!;
  const fix = (field: 'coyoteTime' | 'jumpBufferTime', ticks: number): Miss['fix'] => ({
    field,
    value: secondsFor(ticks, tickRate),
    ticks,
  });
  const end = endOfFlight(frames, press);
  const lands = end >= 0 && hasFooting(frames[end - 1]!);
  const early = lands ? end - press - Math.round(frame.tuning.jumpBufferTime * tickRate) : Infinity;
  const [late, needed] = lateness(frames, press, tickRate) ?? [Infinity, 0];

  if (late < Infinity && (late <= early || early <= 0)) {
    const text = `missed: ${count(late, 'tick')} after coyote time ended`;
    return { outcome: 'missed', text, fix: fix('coyoteTime', needed) };
  }
  if (early > 0 && lands && frame.state !== 'swim') {
    const text = `missed: ${count(early, 'tick')} too early for the buffer`;
    return { outcome: 'missed', text, fix: fix('jumpBufferTime', end - press) };
  }
  let closed = press;
  while (closed < frames.length && frames[closed]!.buffer >= 0) {
    if (closed > press && isPress(frames, closed)) break;
    closed++;
  }
  if (closed === frames.length) {
    return { outcome: 'waiting', text: `waiting: ${count(frames.at(-1)!.buffer, 'tick')} of the buffer left` };
  }
  if (closed > press && isPress(frames, closed) && frames[closed - 1]!.buffer > 0) {
    return { outcome: 'ignored', text: `replaced by a press ${count(closed - press, 'tick')} later` };
  }
  if (frame.state === 'swim') return { outcome: 'ignored', text: 'swam up: the head was under water' };
  if (end < 0) return { outcome: 'missed', text: 'missed: in the air, and it has not landed yet' };
  const ender = frames[end] && flightEnder(frames[end]);
  if (!ender) return { outcome: 'missed', text: `missed: the state ${(frames[end] ?? frame).state} has no jump` };
  const when = end === press ? 'on that tick' : `${count(end - press, 'tick')} later`;
  return { outcome: 'missed', text: `missed: no ground to jump from, and ${INSTEAD[ender] ?? 'it was moved'} ${when}` };
}
