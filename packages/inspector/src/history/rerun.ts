import type { Call, Input, Subject } from '@surefoot/controller';
import { applyCall } from '@surefoot/controller/tools';
import { type Frame, gameOf } from './frame.js';

/** Steps a fork: a game, or a lone character after its world. */
export function stepFork(twin: Subject, input: Input, worldSteps = true): void {
  if (worldSteps && !gameOf(twin)) twin.world.step();
  twin.step(input);
}

/** Runs a recorded tick on a fork. `call` may stand between the host's calls and the fork. */
export function rerun(twin: Subject, frame: Frame, call: (made: Call) => void = (made) => applyCall(twin, made)): void {
  frame.callsBefore.forEach((made) => call(made));
  stepFork(twin, frame.inputs, frame.worldStepped);
  frame.callsAfter.forEach((made) => call(made));
}
