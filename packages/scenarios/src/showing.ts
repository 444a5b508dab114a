import type { Input } from '@surefoot/controller';
import { createGame, type Game } from '@surefoot/controller/game';
import type { Frame, Scenario } from './scenario.js';
import { type Cast, perform, type Staging, stage } from './stage.js';
import { watch } from './trace.js';
import { faults } from './verdict.js';

/** Ticks for which the end stays in view before the scenario plays again. */
const LINGER = 90;

/** A scenario played over and over in a game, and judged by what happened there. */
export class Showing {
  readonly game: Game;
  readonly ticks: number;
  /** What was wrong with the last whole run. Undefined until there has been one. */
  faults: readonly string[] | undefined;
  private readonly staging: Staging;
  private readonly cast: Cast;
  private readonly look: () => Frame;
  private inputs: Generator<Input, void>;
  private frames: Frame[] = [];
  private lingered = 0;

  constructor(private readonly scenario: Scenario) {
    const staging = (this.staging = stage(scenario));
    const { level, tuning, tickRate, script } = staging;
    // A scenario is about the character alone, so the game must not bring it back to life.
    this.game = createGame({ level, tuning, tickRate, respawnDelay: 3600 });
    this.cast = { world: this.game.world, character: this.game.player };
    this.ticks = script.reduce((sum, step) => sum + ('ticks' in step ? step.ticks : 0), 0);
    this.look = watch(this.cast);
    this.inputs = perform(staging, this.cast);
  }

  /** Ticks played of the present run. */
  get tick(): number {
    return Math.max(0, this.frames.length - 1);
  }

  /** Call it before each step of the game, for that step's input. */
  next(): Input {
    if (this.lingered === LINGER) {
      this.game.restart();
      this.look();
      this.inputs = perform(this.staging, this.cast);
      this.frames = [];
      this.lingered = 0;
    }
    if (this.lingered === 0) {
      this.frames.push(this.look());
      const { done, value } = this.inputs.next();
      if (!done) return value;
      this.faults = faults(this.scenario, this.frames);
    }
    this.lingered++;
    return {};
  }
}
