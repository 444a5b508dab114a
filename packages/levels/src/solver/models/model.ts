import { createCharacter, createWorld, type Input, type Rect } from '@surefoot/controller';
import { Lone } from '../../navigation/graph/lone.js';
import type { Simulation } from '../../navigation/graph/simulation.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import { touches } from '../puzzle/targets.js';
import { displacementOf, displacements, ruinsNear } from './machinery.js';
import { Survey } from './survey.js';

/** In units: how far off a thing may be and still make a difference to a move. */
export const SURROUNDINGS = 11;

/** How a level's own entities stand, as far as that changes the way to go. */
export interface Stage {
  /** Those that are solid, such as shut doors. */
  readonly walls: readonly Rect[];
  /** Those that are still as they began, and might move a wall: keys, levers, things to shoot. */
  readonly switches: readonly Rect[];
  /** What is to be collected before any target, for rules that count coins. */
  readonly errands: readonly Rect[];
}

/** A simulation of a puzzle, which keeps account of where it has been and what that cost. */
export interface Model extends Simulation {
  readonly survey: Survey;
  /** What one of its ticks takes from the budget. */
  readonly price: number;
  /** The ticks that it has run. */
  readonly ticks: number;
  readonly stages: readonly Stage[];
  /** The present one of `stages`. */
  stageIndex(): number;
  /** Hashes of how the props stand: of each one's place, and of what matters most, their heights and the walls they touch. */
  arrangement(): { readonly places: readonly number[]; readonly outline: number };
}

/** Platforms count as props. The ruins nearby are only counted, since every mixture of them would be too many. */
export function platformArrangement({ player: { world, body }, unit }: Simulation): ReturnType<Model['arrangement']> {
  return { places: displacements(world, unit), outline: ruinsNear(world, body, SURROUNDINGS * unit) };
}

/** The player alone in the world: exact where entities only wait to be touched, and far quicker than a game. */
export class LoneModel extends Lone implements Model {
  readonly survey: Survey;
  readonly price = 1;
  ticks = 0;
  readonly stages: readonly Stage[] = [{ walls: [], switches: [], errands: [] }];
  override readonly touched: number[] = [];

  constructor(private readonly puzzle: Puzzle) {
    const { level, tuning, tickRate, options, start } = puzzle;
    const { abilities = [], disabled } = options;
    const world = createWorld(level, { tickRate });
    super(createCharacter({ world, position: start, tuning, abilities, disabled, runtime: 'compiled' }));
    this.survey = new Survey(puzzle);
  }

  override step(input: Input): boolean {
    const { player, touched } = this;
    this.ticks++;
    if (touched.length > 0) touched.length = 0;
    let going = super.step(input);
    const { body } = player;
    const nearby = this.survey.observe(body, going);
    if (!going) return false;
    for (let i = 0; i < nearby.length; i++) {
      const target = this.puzzle.targets[nearby[i]!]!;
      if (!touches(body, player.position, player.previous, target)) continue;
      touched.push(nearby[i]!);
      if (target.type === 'goal') going = false;
    }
    return going;
  }

  override props(): number {
    return displacementOf(this.player.world, this.unit);
  }

  arrangement(): ReturnType<Model['arrangement']> {
    return platformArrangement(this);
  }

  stageIndex(): number {
    return 0;
  }
}
