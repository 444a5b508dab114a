import { createCharacter, createWorld, type Input, type Level, stateHash } from '@surefoot/controller';

/** Ticks by which a player's own input is held back. It hides that much of the network's delay. */
const INPUT_DELAY = 2;

/** What one machine tells the other: the input for one tick. */
export interface Message {
  readonly tick: number;
  readonly input: Input;
}

/** One player's machine. It guesses the other's input, and goes back to play again when it guessed wrong. */
export class Peer {
  readonly world;
  readonly players;
  rollbacks = 0;
  /** The hash of the state after each recent tick that both inputs are known for. */
  readonly settled = new Map<number, string>();
  private readonly mine = new Map<number, Input>();
  private readonly theirs = new Map<number, Input>();
  private readonly history = new Map<number, { undo: () => void; guess: Input; hash: string }>();
  /** The first tick for which the other's input is missing, and their last before it. */
  private unknown = INPUT_DELAY;
  private latest: Input = {};

  constructor(
    level: Level,
    private readonly seat: 0 | 1,
  ) {
    const world = (this.world = createWorld(level));
    this.players = [0, 24].map((apart) =>
      createCharacter({ world, position: { x: level.spawn.x + apart, y: level.spawn.y }, runtime: 'compiled' }),
    );
  }

  /** Plays one tick, and returns the message for the other machine. */
  step(input: Input, received: readonly Message[]): Message {
    const now = this.world.tick;
    const message = { tick: now + INPUT_DELAY, input: { moveX: input.moveX, jump: input.jump } };
    this.mine.set(message.tick, message.input);
    for (const { tick, input } of received) this.theirs.set(tick, input);
    for (; this.theirs.has(this.unknown); this.unknown++) this.latest = this.theirs.get(this.unknown)!;

    for (const [tick, { guess, undo }] of this.history) {
      if (same(guess, this.theirInput(tick))) continue;
      undo();
      this.rollbacks++;
      break;
    }
    while (this.world.tick <= now) this.simulate();
    this.forgetSettled();
    return message;
  }

  private theirInput(tick: number): Input {
    return tick < INPUT_DELAY ? {} : (this.theirs.get(tick) ?? this.latest);
  }

  private simulate(): void {
    const { world, players } = this;
    const { tick } = world;
    const savedWorld = world.save();
    const savedPlayers = players.map((player) => player.save());
    const undo = (): void => {
      world.load(savedWorld);
      players.forEach((player, seat) => player.load(savedPlayers[seat]!));
    };
    const guess = this.theirInput(tick);
    world.step();
    players.forEach((player, seat) => {
      player.step(seat === this.seat ? this.mine.get(tick) : guess);
      if (player.state === 'dead') player.respawn(world.level!.spawn);
    });
    this.history.set(tick, { undo, guess, hash: players.map((player) => stateHash(player)).join('') });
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
