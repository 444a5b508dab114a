import { openReplay, type PlayOptions, type Replay } from '@surefoot/controller';
import type { Frame, HeardSignal } from '../history/frame.js';
import { History } from '../history/history.js';
import { count, explainMiss, isPress, ownSignal } from './miss.js';
import { glides, letsGo } from './moves.js';

/** What came of one press of jump. */
export interface JumpVerdict {
  /** The world's tick on which it was pressed, or on which a held button jumped again. */
  readonly tick: number;
  /** `waiting`: the run ends before it is decided. `ignored`: the character took no input, or swam or glided with it. */
  readonly outcome: 'jumped' | 'dropped' | 'missed' | 'ignored' | 'waiting';
  /** Such as "jumped on coyote tick 4 of 6" or "missed: 1 tick too early for the buffer". */
  readonly text: string;
  /** What happened on the way up, such as "cut after 5 ticks", or what else bears on a miss. */
  readonly notes: readonly string[];
  /** For a miss, the least setting that would have caught it. */
  readonly fix?: { readonly field: 'coyoteTime' | 'jumpBufferTime'; readonly value: number; readonly ticks: number };
}

const spaced = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();

function takeOffText(jumped: HeardSignal, frame: Frame, tickRate: number): string {
  const kind = String(jumped.kind);
  const parts: string[] = [];
  if (jumped.buffered) parts.push(`buffered for ${count(Number(jumped.bufferedTicks), 'tick')}`);
  if (jumped.coyote) {
    const window = Math.round(frame.tuning.coyoteTime * tickRate);
    parts.push(`jumped on coyote tick ${Number(jumped.coyoteTick)} of ${window}`);
  } else if (kind !== 'ground') parts.push(`jumped (${spaced(kind)})`);
  else parts.push(jumped.buffered ? 'jumped' : 'jumped from the ground');
  return parts.join(', then ');
}

const ENDS_RISE = ['jumped', 'landed', 'bounced', 'died', 'respawning'];

/** How far along a direction of gravity the feet are. */
const depthOf = ({ x, y }: Frame, gravity: Frame['gravity']): number =>
  ({ down: y, up: -y, right: x, left: -x })[gravity];

function riseNotes(frames: readonly Frame[], takeOff: number): string[] {
  const notes: string[] = [];
  const { gravity } = frames[takeOff]!;
  const start = depthOf(frames[takeOff - 1]!, gravity);
  let top = start;
  let begun = false;
  for (let i = takeOff; i < frames.length; i++) {
    const frame = frames[i]!;
    let over = frame.gravity !== gravity;
    if (over) notes.push(`gravity turned ${frame.gravity}`);
    for (const signal of frame.signals.filter(({ id }) => id === undefined)) {
      if (!begun) begun = signal.type === 'jumped';
      else if (ENDS_RISE.includes(signal.type)) over = true;
      else if (over) continue;
      else if (signal.type === 'bumped') notes.push('hit a ceiling');
      else if (signal.type === 'pushedOff') notes.push(`pushed ${Math.abs(Number(signal.distance))} px off a ledge`);
      else if (signal.type === 'jumpCut') {
        notes.push(signal.ticks ? `cut after ${count(Number(signal.ticks), 'tick')}` : 'cut at once: already let go');
      }
    }
    if (!over || i === takeOff) top = Math.min(top, depthOf(frame, gravity));
    if (over || frame.vy >= 0) return [...notes, `rose ${Math.round(start - top)} px`];
  }
  return notes;
}

function ignoredBecause(before: Frame, frame: Frame): string | undefined {
  if (before.finished) return 'the level was finished';
  if (before.state === 'dead' || before.state === 'respawning') return `the character was ${before.state}`;
  // The host may have locked the input, or killed the character, between the two.
  const locked = frame.lockTicks > 0 ? frame.lockTicks + 1 : before.lockTicks;
  if (locked > 0) return `input was locked for ${count(locked, 'more tick')}`;
  const isOut = frame.state === 'respawning' || (frame.state === 'dead' && !ownSignal(frame, 'died'));
  return isOut ? `the character was ${frame.state}` : undefined;
}

/** The frame on which the press at `press` was used, or -1. */
function usedAt(frames: readonly Frame[], press: number): number {
  for (let i = press; i < frames.length && (i === press || !isPress(frames, i)); i++) {
    if (ownSignal(frames[i]!, 'jumped') ?? ownSignal(frames[i]!, 'dropped')) return i;
    if (letsGo(frames[i - 1]!, frames[i]!)) return i;
    if (frames[i]!.buffer < 0) break;
  }
  return -1;
}

/** A press that glides is still a missed jump if a window of this many seconds would have caught it. */
const NEAR_MISS = 0.25;

/** The abilities that answer such a press, and are switched off. */
function switchedOff({ disabled, onWall }: Frame): string[] {
  const answers = (name: string): boolean => name === 'doubleJump' || (name === 'wallJump' && onWall);
  return disabled.filter(answers).map((name) => `${name} is switched off`);
}

function unused(frames: readonly Frame[], press: number, tickRate: number): Omit<JumpVerdict, 'tick'> {
  const miss = explainMiss(frames, press, tickRate);
  if (!glides(frames, press)) return { notes: miss.outcome === 'missed' ? switchedOff(frames[press]!) : [], ...miss };
  return miss.fix && miss.fix.value <= NEAR_MISS
    ? { notes: ['glided'], ...miss }
    : { notes: [], outcome: 'ignored', text: 'glided: jump was held in the air' };
}

/** A verdict for each press in some consecutive frames. The first frame only says how things stood. */
export function explainFrames(frames: readonly Frame[], tickRate: number): JumpVerdict[] {
  const verdicts: JumpVerdict[] = [];
  let explained = 0;
  const success = (tick: number, at: number): JumpVerdict => {
    explained = at;
    const jumped = ownSignal(frames[at]!, 'jumped');
    const drop = ownSignal(frames[at]!, 'dropped') ? 'dropped through' : 'let go';
    if (!jumped) return { tick, outcome: 'dropped', text: `${drop}: down was held`, notes: [] };
    return { tick, outcome: 'jumped', text: takeOffText(jumped, frames[at]!, tickRate), notes: riseNotes(frames, at) };
  };
  for (let i = 1; i < frames.length; i++) {
    const frame = frames[i]!;
    const { tick } = frame;
    if (!isPress(frames, i)) {
      const again = i > explained && frame.input.jump && frame.tuning.autoJump && ownSignal(frame, 'jumped');
      if (again) verdicts.push({ ...success(tick, i), text: 'jumped again: jump was still held' });
      continue;
    }
    const used = usedAt(frames, i);
    const reason = used < 0 && frame.buffer < 0 ? ignoredBecause(frames[i - 1]!, frame) : undefined;
    if (reason) verdicts.push({ tick, outcome: 'ignored', text: `ignored: ${reason}`, notes: [] });
    else verdicts.push(used < 0 ? { tick, ...unused(frames, i, tickRate) } : success(tick, used));
  }
  return verdicts;
}

/** Plays a recording, or its JSON text, and gives a verdict on every press of jump in it. It needs no screen. */
export function explainJumps(recording: Replay | string, options?: PlayOptions): JumpVerdict[] {
  const playback = openReplay(recording, options);
  const subject = playback.game ?? playback.character;
  const { tickRate } = subject.world;
  const verdicts: JumpVerdict[] = [];
  const history = new History(subject, playback.ticks, {
    // A character that goes through a door starts a new history.
    leaving: () => verdicts.push(...explainFrames(history.slice(), tickRate)),
  });
  while (playback.step());
  return [...verdicts, ...explainFrames(history.slice(), tickRate)];
}
