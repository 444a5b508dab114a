import { type Character, createCharacter, createWorld, type Input, type Rect, type Saved } from '@surefoot/controller';
import type { Puzzle } from './puzzle.js';
import { touches } from './targets.js';

/** How a level's own entities stand, as far as that changes the way to go. */
export interface Stage {
  /** Those that are solid, such as shut doors. */
  readonly walls: readonly Rect[];
  /** Those that are still as they began, and might move a wall: keys, levers, things to shoot. */
  readonly switches: readonly Rect[];
  /** What is to be collected before any target, for rules that count coins. */
  readonly errands: readonly Rect[];
}

/** A simulation that the search can step and rewind. */
export interface Model {
  readonly player: Character;
  /** What one of its ticks takes from the budget. */
  readonly price: number;
  readonly stages: readonly Stage[];
  /** False when the run is over, by death or at a goal. */
  step(input: Input): boolean;
  /** Whether the last step reached a target that is near the body. */
  reaches(target: number): boolean;
  /** The targets that the last step reached from afar, as by a shot. */
  readonly signalled: readonly number[];
  /** The present one of `stages`. */
  stage(): number;
  /** A hash of the entities that move within a distance of the player, to the nearest `cell` pixels. 0 for none. */
  company(distance: number, cell: number): number;
  /** Whether a shot from here could hit anything. */
  inRange(): boolean;
  save(): unknown;
  load(saved: unknown): void;
}

interface SavedAlone {
  readonly world: Saved<'world'>;
  readonly player: Saved<'character'>;
}

/** The player alone in the world: exact where entities only wait to be touched, and far quicker than a game. */
export class LoneModel implements Model {
  readonly player: Character;
  readonly price = 1;
  readonly stages: readonly Stage[] = [{ walls: [], switches: [], errands: [] }];
  readonly signalled: readonly number[] = [];

  constructor(private readonly puzzle: Puzzle) {
    const { level, tuning, tickRate, options } = puzzle;
    const world = createWorld(level, { tickRate });
    const { abilities } = options;
    this.player = createCharacter({ world, position: level.spawn, tuning, abilities, runtime: 'compiled' });
  }

  step(input: Input): boolean {
    const { player } = this;
    player.world.step();
    player.step(input);
    return player.state !== 'dead';
  }

  reaches(target: number): boolean {
    const { player } = this;
    return (
      player.state !== 'dead' && touches(player.context, player.position, player.previous, this.puzzle.targets[target]!)
    );
  }

  stage(): number {
    return 0;
  }

  company(): number {
    return 0;
  }

  inRange(): boolean {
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
