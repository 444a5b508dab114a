import { clamp, type Point } from '../geometry.js';
import type { Direction } from './bindings.js';
import { type PadState, padReader } from './pad-layout.js';
import { padsBySlot } from './pad-slots.js';

/** Receives what changed since the last poll. `holder` names one button of one pad. */
export interface GamepadListener {
  /** `repeat` is true if it was down at the last poll too. */
  down(holder: string, button: number, repeat: boolean): void;
  up(holder: string): void;
  /** The stick was pushed well over, as when choosing in a menu. */
  flick(direction: Direction): void;
}

/** Tilt that counts as full: a worn or diagonal stick never reaches 1. */
const fullTilt = 0.9;
const flickTilt = 0.5;

/** Turns the state of one gamepad, or of all, into presses, releases and one stick. */
export class Gamepads {
  stick: Point = { x: 0, y: 0 };
  private held = new Set<string>();
  private readers = new Map<string, ReturnType<typeof padReader>>();

  constructor(
    private readonly target: Window,
    private readonly slot: number | 'all' | 'none',
    private readonly deadZone: number,
    private readonly listener: GamepadListener,
  ) {}

  poll(): void {
    const before = { held: this.held, stick: this.stick };
    const pads = this.read();
    this.held = new Set();
    this.stick = { x: this.tilt(pads, 'x'), y: this.tilt(pads, 'y') };
    for (const [name, { pressed }] of pads) {
      for (const button of pressed) {
        const holder = `${name} button ${button}`;
        this.held.add(holder);
        this.listener.down(holder, button, before.held.has(holder));
      }
    }
    for (const holder of before.held) if (!this.held.has(holder)) this.listener.up(holder);
    this.reportFlick(before.stick.x, this.stick.x, 'left', 'right');
    this.reportFlick(before.stick.y, this.stick.y, 'up', 'down');
  }

  private read(): Map<string, PadState> {
    const known = this.readers;
    const states = new Map<string, PadState>();
    this.readers = new Map();
    for (const [slot, pad] of padsBySlot(this.target).entries()) {
      if (!pad || (this.slot !== 'all' && this.slot !== slot)) continue;
      const name = `pad ${slot} ${pad.id}`;
      const reader = known.get(name) ?? padReader();
      this.readers.set(name, reader);
      states.set(name, reader(pad));
    }
    return states;
  }

  private tilt(pads: Map<string, PadState>, axis: 'x' | 'y'): number {
    let furthest = 0;
    for (const { stick } of pads.values()) if (Math.abs(stick[axis]) > Math.abs(furthest)) furthest = stick[axis];
    return Math.sign(furthest) * clamp((Math.abs(furthest) - this.deadZone) / (fullTilt - this.deadZone), 0, 1) + 0;
  }

  private reportFlick(from: number, to: number, negative: Direction, positive: Direction): void {
    if (to >= flickTilt && from < flickTilt) this.listener.flick(positive);
    if (to <= -flickTilt && from > -flickTilt) this.listener.flick(negative);
  }
}
