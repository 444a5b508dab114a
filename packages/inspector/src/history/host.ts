/** What the inspector needs of a game's loop in order to pause, step and rewind it. A `createLoop` loop is one. */
export interface InspectorLoop {
  readonly paused: boolean;
  /** Stops the ticks, even the rest of those due in this frame. Keep drawing, so that a rewound game shows. */
  pause(): void;
  resume(): void;
  /** Runs exactly one whole tick of your game now. */
  step(): void;
  /** Calls `listener` at the very end of every tick, those of `step` included. Returns the function that stops it. */
  onTick(listener: () => void): () => void;
  /** Game seconds per real second. Without it there is no slow motion. */
  speed?: number;
  /** How far the picture is from the previous tick to the latest, from 0 to 1, if you draw between ticks. */
  readonly alpha?: number;
}

/** How the inspector takes hold of a game. With no `loop` it only watches. */
export interface InspectorHost<State = unknown> {
  readonly loop?: InspectorLoop;
  /** A copy of the state that you keep outside Surefoot, such as your enemies. Called after every tick. */
  readonly save?: () => State;
  /** Puts back a result of `save`. It may be given the same one again, so leave that unchanged. */
  readonly load?: (state: State) => void;
}
