import type { Call, Character, Subject } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import {
  activeStates,
  capture,
  heldButtons,
  type Message,
  onMessage,
  onTransition,
  watch,
} from '@surefoot/controller/tools';
import type { AnyTransitionDefinition } from 'xstate';
import { Frame, gameOf, type HeardSignal, type Inputs, NONE, playerOf } from './frame.js';

/** What the owner of a history is told. */
export interface HistoryEvents {
  /** The subject has stepped or been called, and that is about to be recorded after the last frame. */
  changing?(): void;
  /** Asked before a step is recorded. After a no, nothing is recorded until `listen` is called. */
  takesStep?(): boolean;
  stepped?(frame: Frame, previous: Frame): void;
  signalled?(signal: HeardSignal): void;
  /** The character has gone to another world. The history is about to begin again there, and then has. */
  leaving?(): void;
  restarted?(): void;
}

/** The latest ticks of a game or character, in a ring of fixed size. */
export class History {
  /** The ticks held, inclusive. The first is only a starting point: the way to it is not known. */
  first = 0;
  last = 0;
  /** Goes up with every change. */
  revision = 0;
  private frames: Frame[] = [];
  private base = 0;
  private head!: Frame;
  private muted = false;
  // What has happened since the last frame.
  private calls: Call[] = [];
  private transitions: AnyTransitionDefinition[] = [];
  private messages: Message[] = [];
  private player!: Character;
  private playerStops: (() => void)[] = [];
  private readonly game: Game | undefined;
  private readonly stops: (() => void)[];

  constructor(
    readonly subject: Subject,
    private size: number,
    private readonly events: HistoryEvents = {},
    private who = 0,
  ) {
    const game = (this.game = gameOf(subject));
    this.stops = [
      watch(subject, { step: (input, stepped) => this.onStep(input, stepped), call: (call) => this.onCall(call) }),
    ];
    this.follow(who);
    if (game) {
      this.stops.push(game.on('*', (signal) => this.hear(signal)));
      this.stops.push(
        onMessage(game, (message) => {
          if (!this.muted) this.messages.push(message);
        }),
      );
    }
    this.begin();
  }

  /** Samples this player from now on. The frames that are held stay as they are. */
  follow(who: number): void {
    for (const stop of this.playerStops) stop();
    this.who = who;
    this.player = playerOf(this.subject, who);
    this.playerStops = [
      this.player.on('*', (signal) => this.hear(signal)),
      onTransition(this.player, (transition) => {
        if (!this.muted) this.transitions.push(transition);
      }),
    ];
  }

  at(tick: number): Frame {
    return this.frames[(tick - this.base) % (this.size + 1)]!;
  }

  /** The frames from one tick to another, inclusive. */
  slice(from: number = this.first, to: number = this.last): Frame[] {
    const frames: Frame[] = [];
    for (let tick = Math.max(from, this.first); tick <= Math.min(to, this.last); tick++) frames.push(this.at(tick));
    return frames;
  }

  /** Does something to the subject that is no part of the run. */
  unrecorded(work: () => void): void {
    const { muted } = this;
    this.muted = true;
    try {
      work();
    } finally {
      this.muted = muted;
    }
  }

  /** Records a call that was made while unrecorded. */
  note(call: Call): void {
    this.calls.push(call);
  }

  /** Counts the calls since the last step as the end of that step's tick, and returns its frame. */
  seal(): Frame {
    const { head } = this;
    if (this.calls.length === 0) return head;
    head.callsAfter = [...head.callsAfter, ...this.calls.splice(0)];
    this.takeMoment(head);
    this.takeNews(head);
    this.revision++;
    return head;
  }

  /** Forgets the ticks after this one. */
  cut(tick: number): void {
    this.last = tick;
    this.head = this.at(tick);
    this.revision++;
  }

  listen(): void {
    this.muted = false;
  }

  /** Takes these consecutive frames in place of its own. */
  adopt(frames: readonly Frame[]): void {
    this.size = Math.max(this.size, frames.length - 1);
    this.frames = [...frames];
    this.first = this.base = frames[0]!.tick;
    this.calls = [];
    this.transitions = [];
    this.messages = [];
    this.cut(frames.at(-1)!.tick);
  }

  stop(): void {
    for (const stop of [...this.stops.splice(0), ...this.playerStops.splice(0)]) stop();
  }

  private hear(signal: HeardSignal): void {
    if (this.muted) return;
    this.head.signals = [...this.head.signals, signal];
    this.events.signalled?.(signal);
  }

  private begin(): void {
    const frame = new Frame();
    this.calls = [];
    this.frames = [frame];
    this.first = this.base = frame.tick = frame.transitionTick = this.subject.world.tick;
    // A button that is held already is no press on the next tick.
    frame.input = { jump: heldButtons(this.player).includes('jump') };
    this.sample(frame);
    this.cut(frame.tick);
  }

  private onCall(call: Call): void {
    if (this.muted) return;
    this.events.changing?.();
    this.revision++;
    if (call.method !== 'enter') return void this.calls.push(call);
    this.events.leaving?.();
    this.begin();
    this.events.restarted?.();
  }

  private onStep(inputs: Inputs, worldStepped: boolean): void {
    if (this.muted) return;
    if (this.events.takesStep?.() === false) {
      this.muted = true;
      this.transitions = [];
      this.messages = [];
      return;
    }
    this.events.changing?.();
    const previous = this.head;
    const tick = ++this.last;
    if (tick - this.first > this.size) this.first++;
    const frame = (this.head = this.frames[(tick - this.base) % (this.size + 1)] ??= new Frame());
    frame.tick = tick;
    frame.inputs = inputs;
    frame.input = this.who === 0 ? inputs : inputs.others![this.who - 1]!;
    frame.worldStepped = worldStepped;
    frame.callsBefore = this.calls.length ? this.calls.splice(0) : NONE;
    frame.callsAfter = frame.signals = frame.messages = NONE;
    frame.transitions = previous.transitions;
    frame.transitionTick = previous.transitionTick;
    frame.hostState = undefined;
    this.takeNews(frame);
    this.sample(frame);
    this.revision++;
    this.events.stepped?.(frame, previous);
  }

  private takeNews(frame: Frame): void {
    if (this.messages.length) frame.messages = [...frame.messages, ...this.messages.splice(0)];
    if (this.transitions.length === 0) return;
    frame.transitions = this.transitions.splice(0);
    frame.transitionTick = frame.tick;
  }

  private sample(frame: Frame): void {
    const { player } = this;
    const { context, position } = player;
    frame.states = activeStates(player);
    frame.x = position.x;
    frame.y = position.y;
    frame.vx = context.vx + context.carryX;
    frame.vy = context.vy;
    frame.gravity = player.gravityDirection;
    frame.heldDown = context.moveY > 0;
    frame.onWall = context.wall !== 0;
    frame.disabled = player.disabled;
    frame.grounded = context.grounded;
    frame.coyote = context.coyote;
    frame.buffer = context.buffer;
    frame.lockTicks = context.lockTicks;
    frame.finished = this.game?.finished === true;
    this.takeMoment(frame);
  }

  private takeMoment(frame: Frame): void {
    frame.moment = capture(this.subject, frame.moment);
    frame.tuning = this.player.tuning;
    frame.baseTuning = this.player.baseTuning;
  }
}
