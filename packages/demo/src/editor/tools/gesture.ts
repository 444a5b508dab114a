import type { Point } from '@surefoot/controller';

/** The pointer at one moment, in world pixels. */
export interface Press extends Point {
  readonly shift?: boolean;
  readonly alt?: boolean;
  /** The right button. */
  readonly secondary?: boolean;
  /** How far from something a press may be and still take hold of it. */
  readonly reach: number;
}

/** What a tool does between a press and its release. All that it changes becomes one step of the history. */
export interface Gesture {
  move?(press: Press): void;
  end?(): void;
}
