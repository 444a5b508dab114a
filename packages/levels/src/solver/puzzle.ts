import { type Ability, createCharacter, createWorld, type Level, type Rect, type Tuning } from '@surefoot/controller';
import type { Game, GameOptions } from '@surefoot/controller/game';
import { listMoves, type Move } from './moves.js';
import type { Target } from './report.js';

/** What is to be solved. Nothing in it changes. */
export interface Puzzle {
  readonly options: GameOptions<Ability>;
  readonly level: Level;
  readonly bounds: Rect;
  readonly tuning: Tuning;
  readonly tickRate: number;
  readonly targets: readonly Target[];
  readonly moves: readonly Move[];
  /** The fields that abilities add to the context. */
  readonly memory: readonly string[];
  /** The length that the search measures in, so that it works alike at any scale: 16 for a body of 10 × 14. */
  readonly unit: number;
}

export function puzzleOf(options: GameOptions<Ability>, game: Game, targets: readonly Target[]): Puzzle {
  const { level, world, player } = game;
  const { tuning } = player;
  const plain = createCharacter({ world: createWorld(level), position: level.spawn, runtime: 'compiled' }).context;
  return {
    options,
    level,
    bounds: world.bounds,
    tuning,
    tickRate: world.tickRate,
    targets,
    moves: listMoves(tuning, options.abilities ?? []),
    memory: Object.keys(player.context).filter((key) => !(key in plain)),
    unit: Math.max(4, Math.round(Math.max(Math.sqrt(tuning.width * tuning.height) * 1.35, tuning.runSpeed / 15))),
  };
}
