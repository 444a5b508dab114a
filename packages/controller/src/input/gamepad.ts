import { clamp, type Point } from '../geometry.js';
import type { Direction } from './bindings.js';

/** Receives what changed since the last poll. `holder` names one button of one pad. */
export interface GamepadListener {
  down(holder: string, button: number): void;
  up(holder: string): void;
  /** The stick was pushed well over, as when choosing in a menu. */
  flick(direction: Direction): void;
}

/** Tilt that counts as full: a worn or diagonal stick never reaches 1. */
const fullTilt = 0.9;
const flickTilt = 0.5;

function connectedPads(target: Window): Gamepad[] {
  try {
    return [...target.navigator.getGamepads()].filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Missing on insecure pages, and forbidden in some frames.
    return [];
  }
}

/** Turns the state of every gamepad into presses, releases and one stick. */
export class Gamepads {
  stick: Point = { x: 0, y: 0 };
  private held = new Set<string>();

  constructor(
    private readonly target: Window,
    private readonly deadZone: number,
    private readonly listener: GamepadListener,
  ) {}

  poll(): void {
    const before = { held: this.held, stick: this.stick };
    const pads = connectedPads(this.target);
    this.held = new Set();
    this.stick = { x: this.tilt(pads, 0), y: this.tilt(pads, 1) };
    for (const pad of pads) {
      pad.buttons.forEach(({ pressed }, button) => {
        if (!pressed) return;
        const holder = `pad ${pad.index} button ${button}`;
        this.held.add(holder);
        if (!before.held.has(holder)) this.listener.down(holder, button);
      });
    }
    for (const holder of before.held) if (!this.held.has(holder)) this.listener.up(holder);
    this.reportFlick(before.stick.x, this.stick.x, 'left', 'right');
    this.reportFlick(before.stick.y, this.stick.y, 'up', 'down');
  }

  private tilt(pads: readonly Gamepad[], axis: number): number {
    let furthest = 0;
    for (const pad of pads) {
      const value = pad.axes[axis] ?? 0;
      if (Math.abs(value) > Math.abs(furthest)) furthest = value;
    }
    return Math.sign(furthest) * clamp((Math.abs(furthest) - this.deadZone) / (fullTilt - this.deadZone), 0, 1) + 0;
  }

  private reportFlick(from: number, to: number, negative: Direction, positive: Direction): void {
    if (to >= flickTilt && from < flickTilt) this.listener.flick(positive);
    if (to <= -flickTilt && from > -flickTilt) this.listener.flick(negative);
  }
}
