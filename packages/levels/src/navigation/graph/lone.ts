import type { Character, Input, Saved } from '@surefoot/controller';
import { type Simulation, unitOf } from './simulation.js';

interface SavedAlone {
  readonly world: Saved<'world'>;
  readonly player: Saved<'character'>;
}

/** A character alone in its world. */
export class Lone implements Simulation {
  readonly unit: number;
  readonly touched: readonly number[] = [];

  constructor(readonly player: Character) {
    this.unit = unitOf(player.tuning);
  }

  step(input: Input): boolean {
    const { player } = this;
    player.world.step();
    player.step(input);
    return player.state !== 'dead';
  }

  stage(): number {
    return 0;
  }

  props(): number {
    return 0;
  }

  surroundings(): number {
    return 0;
  }

  company(): number {
    return 0;
  }

  inRange(): boolean {
    return false;
  }

  busy(): boolean {
    return false;
  }

  save(): SavedAlone {
    return { world: this.player.world.save(), player: this.player.save() };
  }

  load(saved: SavedAlone): void {
    this.player.world.load(saved.world);
    this.player.load(saved.player);
  }
}
