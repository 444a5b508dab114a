import { type Input, type Saved, stateHash } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, type LevelDocument } from '@surefoot/levels';

/** Ticks by which a player's own input is held back. It hides that much of the network's delay. */
const INPUT_DELAY = 2;

/** What one machine tells the other: the input for one tick. */
export interface Message {
  readonly tick: number;
  readonly input: Input;
}

/** One player's machine. It guesses the other's input, and goes back to play again when it guessed wrong. */
export class Peer {
  readonly game;
  rollbacks = 0;
  /** The hash of the state after each recent tick that both inputs are known for. */
  readonly settled = new Map<number, string>();
  private readonly mine = new Map<number, Input>();
  private readonly theirs = new Map<number, Input>();
  private readonly history = new Map<number, { before: Saved<'game'>; guess: Input; hash: string }>();
  /** The first tick for which the other's input is missing, and their last before it. */
  private unknown = INPUT_DELAY;
  private latest: Input = {};

  constructor(
    level: LevelDocument,
    private readonly seat: 0 | 1,
  ) {
    const game = (this.game = createGame({ ...gameOptionsFor(level), players: 2, runtime: 'compiled' }));
    // Both start at the spawn. The second goes to the other side of the crate.
    game.players[1]!.teleport({ x: level.spawn.x + 96, y: level.spawn.y });
  }

  /** Plays one tick, and returns the message for the other machine. */
  step(input: Input, received: readonly Message[]): Message {
    const now = this.game.world.tick;
    const message = { tick: now + INPUT_DELAY, input: { moveX: input.moveX, jump: input.jump } };
    this.mine.set(message.tick, message.input);
    for (const { tick, input } of received) this.theirs.set(tick, input);
    for (; this.theirs.has(this.unknown); this.unknown++) this.latest = this.theirs.get(this.unknown)!;

    for (const [tick, { guess, before }] of this.history) {
      if (same(guess, this.theirInput(tick))) continue;
      this.game.load(before);
      this.rollbacks++;
      break;
    }
    while (this.game.world.tick <= now) this.simulate();
    this.forgetSettled();
    return message;
  }

  private theirInput(tick: number): Input {
    return tick < INPUT_DELAY ? {} : (this.theirs.get(tick) ?? this.latest);
  }

  private simulate(): void {
    const { game } = this;
    const { tick } = game.world;
    // One save holds both players, the crate and the platforms.
    const before = game.save();
    const [mine, guess] = [this.mine.get(tick) ?? {}, this.theirInput(tick)];
    game.step(this.seat === 0 ? [mine, guess] : [guess, mine]);
    this.history.set(tick, { before, guess, hash: stateHash(game) });
  }

  private forgetSettled(): void {
    for (const [tick, { hash }] of this.history) {
      if (tick >= this.unknown) break;
      this.settled.set(tick, hash);
      this.settled.delete(tick - 120);
      for (const record of [this.history, this.mine, this.theirs]) record.delete(tick);
    }
  }
}

function same(a: Input, b: Input): boolean {
  return (a.moveX ?? 0) === (b.moveX ?? 0) && !a.jump === !b.jump;
}
