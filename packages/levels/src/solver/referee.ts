import { type Input, type Replay, record } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { GameModel } from './game-model.js';
import type { Puzzle } from './puzzle.js';
import type { Reached } from './report.js';
import { gap } from './targets.js';
import type { Route } from './tree.js';

function replayOf({ options }: Puzzle, inputs: Reached['inputs']): Replay {
  const game = createGame({ ...options, runtime: 'actor' });
  const recorder = record(game);
  for (const [ticks, input] of inputs) for (let tick = 0; tick < ticks; tick++) game.step(input);
  return recorder.stop();
}

/** Plays what a search proposes in a new game on the actor runtime. Nothing else makes a target reached. */
export class Referee {
  readonly reached = new Map<number, Reached>();

  constructor(private readonly puzzle: Puzzle) {}

  /** Credits every target that the route reaches before a death or a goal. */
  play(route: Route): void {
    const { puzzle, reached } = this;
    // A restore would keep whatever a rule changed outside the snapshot, such as the tuning or the listeners.
    const model = new GameModel(puzzle, 'actor');
    const open = puzzle.targets.flatMap((_, index) => (reached.has(index) ? [] : [index]));
    const inputs: [number, Input][] = [];
    for (const [ticks, move] of route) {
      const { input } = puzzle.moves[move]!;
      if (inputs.at(-1)?.[1] !== input) inputs.push([0, input]);
      for (let tick = 0; tick < ticks; tick++) {
        const going = model.step(input);
        inputs.at(-1)![0]++;
        const body = model.player.context;
        for (const index of model.signalled) this.credit(index, inputs);
        for (const index of open) {
          if (gap(body, puzzle.targets[index]!) < 4 * puzzle.unit && model.reaches(index)) this.credit(index, inputs);
        }
        if (!going) return;
      }
    }
  }

  private credit(index: number, sofar: Reached['inputs']): void {
    const { puzzle } = this;
    if (this.reached.has(index)) return;
    const inputs = sofar.map(([ticks, input]) => [ticks, input] as const);
    const seconds = inputs.reduce((sum, [ticks]) => sum + ticks, 0) / puzzle.tickRate;
    const replay = (): Replay => replayOf(puzzle, inputs);
    this.reached.set(index, { ...puzzle.targets[index]!, reached: true, inputs, seconds, replay });
  }
}
