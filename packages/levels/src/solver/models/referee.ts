import { type Replay, record } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { type Inputs, joinRuns } from '../../navigation/graph/inputs.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import type { Reached } from '../puzzle/report.js';
import { GameModel } from './game-model.js';

export function replayOf({ options }: Puzzle, inputs: Inputs): Replay {
  const game = createGame({ ...options, runtime: 'actor' });
  const recorder = record(game);
  for (const [ticks, input] of inputs) for (let tick = 0; tick < ticks; tick++) game.step(input);
  return recorder.stop();
}

/** Plays what a search proposes in a new game on the actor runtime. Nothing else makes a target reached. */
export class Referee {
  readonly reached = new Map<number, Reached>();

  constructor(private readonly puzzle: Puzzle) {}

  /** Credits every target that the inputs reach before a death or a goal. */
  play(inputs: Inputs): void {
    const { puzzle, reached } = this;
    // A restore would keep whatever a rule changed outside the snapshot, such as the tuning or the listeners.
    const model = new GameModel(puzzle, { runtime: 'actor' });
    let elapsed = 0;
    for (const [run, [ticks, input]] of inputs.entries()) {
      for (let tick = 1; tick <= ticks; tick++) {
        const going = model.step(input);
        elapsed++;
        for (const index of model.touched) {
          if (reached.has(index)) continue;
          const sofar = joinRuns([...inputs.slice(0, run), [tick, input]]);
          const [seconds, replay] = [elapsed / puzzle.tickRate, (): Replay => replayOf(puzzle, sofar)];
          reached.set(index, { ...puzzle.targets[index]!, reached: true, inputs: sofar, seconds, replay });
        }
        if (!going) return;
      }
    }
  }
}
