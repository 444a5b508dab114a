import type { Character, Subject } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import { type Anatomy, anatomyOf, fork, rewind } from '@surefoot/controller/tools';
import type { AnyStateNode } from 'xstate';
import { Edits } from './edits.js';
import { type Frame, gameOf, playerId, playerOf, playersOf } from './frame.js';
import { History } from './history.js';
import type { InspectorHost, InspectorLoop } from './host.js';
import { refollowed } from './refollow.js';
import { differsFrom, playRetuned } from './retuned.js';
import { type Stretch, stretchOf } from './stretch.js';
import { type TuningValues, valuesOf } from './tuning-values.js';

/** A state and those that hold it, innermost first. */
export const lineOf = (node: AnyStateNode): AnyStateNode[] => (node.parent ? [node, ...lineOf(node.parent)] : [node]);

/** One game or character under inspection: its history, the place in it, and what has been done to it. */
export class Run {
  /** The index of the player that is followed. */
  who = 0;
  readonly game: Game | undefined;
  readonly anatomy: Anatomy;
  readonly history: History;
  readonly loop: InspectorLoop | undefined;
  /** The names of the states and signals to pause on. */
  readonly breakpoints = { state: new Set<string>(), signal: new Set<string>() };
  /** False while nobody is there to see why the game stopped. */
  breaks = true;
  /** Why it has paused by itself. */
  stoppedBy = '';
  /** The stretch to replay or export. */
  selection: Stretch | undefined;
  /** The recorded ticks are being shown one after another. */
  replaying = false;
  /** By the index of the player. */
  private editsOf: Edits[] = [];
  /** The tick being looked at, unless that is simply the latest. */
  private pinned: number | undefined;
  /** The subject differs from the end of the history, by a rewind or an edit. */
  private strayed = false;
  private owedTicks = 0;
  /** The loop was paused from here, and not by the host. */
  private holding = false;
  /** The history is an opened recording, so resuming plays it and drops nothing. */
  private opened: { retuned: boolean } | undefined;
  /** The ticks as they were really played, while the history shows them with other tuning from the tick `from` on. */
  private original: { readonly frames: readonly Frame[]; readonly from: number } | undefined;
  /** The host has resumed its loop over an opened recording, and the tick that it is running is to be undone. */
  private overrun = false;
  private readonly stopTicks: (() => void) | undefined;

  /** A `detached` run is an opened recording with no game around it. */
  constructor(
    readonly subject: Subject,
    ticks: number,
    private readonly host: InspectorHost = {},
    readonly detached = false,
  ) {
    this.anatomy = anatomyOf(subject);
    this.game = gameOf(subject);
    this.loop = host.loop;
    if (detached) this.opened = { retuned: false };
    this.history = new History(subject, ticks, {
      changing: () => this.strayed && this.branch(),
      takesStep: () => !(this.overrun = this.loop !== undefined && this.isInRecording),
      stepped: (frame, previous) => this.onStep(frame, previous),
      signalled: ({ type }) => this.breakpoints.signal.has(type) && this.stopFor(`signal ${type}`),
      restarted: () => {
        this.pinned = this.selection = undefined;
        this.endTick();
      },
    });
    this.stopTicks = this.loop?.onTick(() => (this.overrun ? this.undoOverrun() : this.endTick()));
    this.endTick();
  }

  get player(): Character {
    return playerOf(this.subject, this.who);
  }

  /** The followed player's tuning as it was changed in the inspector, and those fields as they were before. */
  get edits(): TuningValues {
    return this.ownEdits.values;
  }

  get unedited(): TuningValues {
    return this.ownEdits.before;
  }

  private get ownEdits(): Edits {
    return (this.editsOf[this.who] ??= new Edits());
  }

  /** Whether going to a tick takes the subject there, and not only the timeline. */
  get rewindable(): boolean {
    return this.detached || this.loop !== undefined;
  }

  get paused(): boolean {
    return this.loop ? this.loop.paused : this.detached || this.pinned !== undefined;
  }

  /** Whether the host's game stands still because of the inspector. */
  get holdsGame(): boolean {
    return this.holding && this.loop?.paused === true && !this.replaying;
  }

  /** Whether part of an opened recording lies ahead. */
  get isInRecording(): boolean {
    return this.opened !== undefined && this.tick < this.history.last;
  }

  /** Whether the history shows ticks that were replayed with other tuning, in place of those really played. */
  get isRetuned(): boolean {
    return this.original !== undefined;
  }

  get tick(): number {
    return this.clamp(this.pinned ?? this.history.last);
  }

  get frame(): Frame {
    return this.history.at(this.tick);
  }

  get tickRate(): number {
    return this.subject.world.tickRate;
  }

  /** Turns to another of a game's players, if it has that one. The history, the place in it and all edits stay. */
  follow(who: number): void {
    const { subject, history, original } = this;
    if (who === this.who || !playersOf(subject)[who]) return;
    this.endTick();
    history.adopt(refollowed(subject, history.slice(), who));
    history.follow(who);
    this.original = original && { ...original, frames: refollowed(subject, original.frames, who) };
    this.who = who;
  }

  pause(): void {
    this.replaying = false;
    this.holding ||= !this.paused;
    if (this.loop) this.loop.pause();
    else this.pinned = this.tick;
  }

  /** Plays an opened recording, or else lets the game play on. */
  resume(): void {
    if (!this.detached && !this.isInRecording) this.playOn();
    else if (this.opened?.retuned) this.replay();
    else this.showRecorded();
  }

  /** Lets the game play on from here. The recorded future is dropped at the first new tick. */
  playOn(): void {
    this.stoppedBy = '';
    this.replaying = this.holding = false;
    this.opened = undefined;
    if (this.loop) this.loop.resume();
    else this.pinned = undefined;
  }

  /** Shows the recorded ticks. If the tuning has changed, they are first played again with it, from before the jump. */
  replay(): void {
    const { history, edits } = this;
    const stretch = stretchOf(this);
    if (!this.rewindable || !differsFrom(history.slice(stretch.from, stretch.to), edits)) return this.showRecorded();
    this.seek(stretch.from);
    const frames = this.original?.frames ?? history.slice();
    const from = Math.min(stretch.from, this.original?.from ?? Infinity);
    const kept = from - history.first;
    const retuned = playRetuned(fork(this.subject), frames.slice(kept), edits, this.who);
    history.adopt([...frames.slice(0, kept + 1), ...retuned.slice(1)]);
    this.original = { frames, from };
    this.showRecorded();
  }

  /** Puts back the ticks as they were really played. */
  restoreOriginal(): void {
    if (!this.original) return;
    this.history.adopt(this.original.frames);
    this.original = undefined;
    if (this.selection && this.selection.to > this.history.last) this.selection = undefined;
    this.seek(this.tick);
  }

  /** Moves a replay on by so much time. */
  advance(seconds: number): void {
    if (!this.paused) {
      // The host may have resumed its loop by itself.
      this.replaying = this.holding = false;
      this.stoppedBy = '';
    }
    if (!this.replaying) return;
    this.owedTicks += seconds * this.tickRate;
    const ticks = Math.floor(this.owedTicks);
    this.owedTicks -= ticks;
    if (ticks) this.seek(this.tick + ticks);
    this.replaying = this.tick < this.history.last;
  }

  /** Goes to the next recorded tick, or at the end has the host run a new one. */
  stepForward(): void {
    if (this.tick < this.history.last || !this.loop) return this.seek(this.tick + 1);
    this.pause();
    this.stoppedBy = '';
    this.loop.step();
  }

  seek(wanted: number): void {
    this.pause();
    this.stoppedBy = '';
    // The host's own state may have changed since the last tick too.
    if (this.rewindable && !this.strayed) this.endTick();
    this.pinned = this.clamp(wanted);
    if (this.rewindable) this.load();
  }

  /** Changes the live tuning. A refused value throws, and changes nothing. */
  retune(changes: TuningValues): void {
    if (this.rewindable && this.paused && !this.strayed) this.endTick();
    const old = valuesOf(this.player.baseTuning);
    this.history.unrecorded(() => this.player.setTuning(changes));
    this.ownEdits.add(changes, old);
    this.strayed = true;
    if (this.opened) this.opened.retuned = true;
  }

  /** Takes an opened recording in place of its history, with the edits that were saved in it, and goes to its start. */
  adopt(recording: readonly Frame[], edits: TuningValues = {}): void {
    this.history.adopt(recording);
    this.editsOf = [];
    this.selection = this.original = undefined;
    this.strayed = true;
    this.seek(this.history.first);
    this.retune(edits);
    this.opened = { retuned: false };
  }

  /** Undoes a pause of its own making, and leaves the game to run on from the tick that is shown. */
  release(): void {
    if (this.holding) this.loop?.resume();
    else if (!this.loop) this.pinned = undefined;
    this.replaying = this.holding = false;
    this.opened = undefined;
  }

  stop(): void {
    this.history.stop();
    this.stopTicks?.();
    this.release();
  }

  /** From here, or from the start if this is the end. */
  private showRecorded(): void {
    this.seek(this.tick < this.history.last ? this.tick : (this.selection?.from ?? this.history.first));
    this.owedTicks = 0;
    this.replaying = true;
  }

  private undoOverrun(): void {
    this.overrun = false;
    this.history.listen();
    this.resume();
  }

  private clamp(tick: number): number {
    return Math.max(this.history.first, Math.min(this.history.last, tick));
  }

  private load(): void {
    const { moment, hostState } = this.frame;
    this.history.unrecorded(() => {
      // The host goes first: whatever it does to the world on the way is then put right.
      if (hostState !== undefined) this.host.load?.(hostState);
      rewind(this.subject, moment);
      for (const [who, edits] of this.allEdits()) playerOf(this.subject, who).setTuning(edits);
    });
    this.strayed = true;
  }

  /** The run goes on from the tick that was shown, with the tuning that was set. */
  private branch(): void {
    this.strayed = this.replaying = false;
    this.opened = this.original = undefined;
    if (this.rewindable) {
      this.history.cut(this.tick);
      this.pinned = undefined;
      if (this.selection && this.selection.to > this.history.last) this.selection = undefined;
    }
    for (const [who, edits] of this.allEdits())
      this.history.note({ target: playerId(who), method: 'setTuning', args: [edits] });
  }

  private allEdits(): (readonly [who: number, edits: TuningValues])[] {
    return this.editsOf.flatMap(({ values }, who) => (Object.keys(values).length > 0 ? [[who, values] as const] : []));
  }

  private endTick(): void {
    if (this.strayed) return;
    const frame = this.history.seal();
    if (this.loop && this.host.save) frame.hostState = this.host.save();
  }

  private onStep(frame: Frame, previous: Frame): void {
    if (frame.baseTuning !== previous.baseTuning) this.ownEdits.dropOverruled(valuesOf(frame.baseTuning));
    if (frame.states === previous.states || this.breakpoints.state.size === 0) return;
    const before = previous.states.flatMap(lineOf);
    const entered = frame.states.flatMap(lineOf).filter((node) => !before.includes(node));
    const hit = entered.find((node) => this.breakpoints.state.has(node.key));
    if (hit) this.stopFor(`state ${hit.key}`);
  }

  private stopFor(reason: string): void {
    if (!this.breaks || (!this.loop && this.paused)) return;
    this.pause();
    this.stoppedBy = reason;
  }
}
