import { startOnCells } from './cell-gestures.js';
import type { Gesture, Press } from './gesture.js';
import { startOnThings } from './thing-gestures.js';
import type { Workbench } from './workbench.js';

/** Works the chosen tool, one gesture at a time. */
export class Hand {
  /** Called for a click of the tool that plays a move of the jump graph. */
  onWatch = (_press: Press): void => {};
  private gesture: Gesture | undefined;

  constructor(private readonly bench: Workbench) {}

  get busy(): boolean {
    return this.gesture !== undefined;
  }

  press(press: Press): void {
    const { tool } = this.bench.choices;
    this.release();
    if (tool === 'watch') this.gesture = { end: () => this.onWatch(press) };
    else this.gesture = (tool === 'place' || tool === 'select' ? startOnThings : startOnCells)(this.bench, press);
  }

  move(press: Press): void {
    this.gesture?.move?.(press);
  }

  release(): void {
    this.gesture?.end?.();
    this.letGo();
    this.bench.level.commit();
  }

  /** Gives the gesture up, and takes back what it did. */
  abandon(): void {
    this.letGo();
    this.bench.level.cancel();
    this.bench.choose({});
  }

  private letGo(): void {
    this.gesture = undefined;
    this.bench.marquee = undefined;
  }
}
