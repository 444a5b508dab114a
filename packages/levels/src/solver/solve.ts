import { type Ability, SurefootError } from '@surefoot/controller';
import { createGame, type GameOptions } from '@surefoot/controller/game';
import { journeyOf } from './analysis/journey.js';
import { findTraps } from './analysis/traps.js';
import { viewOf } from './analysis/view.js';
import { Windows } from './analysis/windows.js';
import { Attempt } from './growth/attempt.js';
import { type Puzzle, puzzleOf } from './puzzle/puzzle.js';
import type { Report, SolveOptions } from './puzzle/report.js';

function defaultBudget({ rooms, unit }: Puzzle): number {
  const screens = rooms.reduce((sum, { bounds }) => sum + bounds.width * bounds.height, 0) / (unit * unit * 240);
  // A world is always played as a whole game, whose ticks cost more.
  const games = rooms.length > 1 ? 2 : 1;
  return Math.min(40, Math.max(4, Math.round(3 + screens))) * games * 1_000_000;
}

function refuse(option: string, value: unknown, wanted: string): never {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new SurefootError(`${option} is ${shown}, but must be ${wanted}.`);
}

/**
 * Searches the real controller for inputs that reach each goal, checkpoint and coin of a level from its start. It
 * takes the options of `createGame`, and gives the same answer for the same options. It blocks until it is done, so
 * in a browser call it in a worker.
 */
export function solve<A extends Ability = never>(options: SolveOptions<A>): Report {
  if (typeof options !== 'object' || options === null) refuse('options', options, 'an object with a level');
  const {
    collect = ['gem'],
    budget,
    explore = false,
    graph,
    windows: measures = graph,
    widestWindow,
    traps,
    journey,
    onProgress,
    ...rest
  } = options;
  if (!Array.isArray(collect) || collect.some((type) => typeof type !== 'string')) {
    refuse('collect', collect, 'a list of entity types');
  }
  if (budget !== undefined && !(Number.isSafeInteger(budget) && budget > 0)) {
    refuse('budget', budget, 'a whole number of ticks above 0');
  }
  if (widestWindow !== undefined && !(Number.isSafeInteger(widestWindow) && widestWindow > 0)) {
    refuse('widestWindow', widestWindow, 'a whole number of ticks above 0');
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') refuse('onProgress', onProgress, 'a function');
  const gameOptions = rest as GameOptions<Ability>;
  const game = createGame({ ...gameOptions, runtime: 'compiled' });
  const puzzle = puzzleOf(gameOptions, game, collect);
  const attempt = new Attempt(puzzle, {
    budget: budget ?? defaultBudget(puzzle),
    thrifty: budget === undefined,
    onProgress,
  });
  attempt.run();
  const { budget: allowed } = attempt.options;
  const told = journey ? { journey: journeyOf(attempt) } : {};
  if (!graph && !measures && !traps) {
    if (explore) attempt.explore(Math.min(allowed / 8, allowed - attempt.spent));
    return { ...attempt.progress, findings: attempt.findings, reach: attempt.reach, ...told };
  }
  attempt.explore(allowed);
  const built = attempt.explorer.outlined;
  const found = traps ? findTraps(attempt) : undefined;
  const windows = graph || measures ? new Windows(attempt, widestWindow ?? Math.round(puzzle.tickRate / 2)) : undefined;
  const findings = attempt.findings.map((finding, index) =>
    finding.reached ? { ...finding, ...windows?.wayTo(index) } : finding,
  );
  return {
    ...(graph && windows && { graph: viewOf(attempt.explorer.graph, windows) }),
    ...(found && { traps: found.traps }),
    ...attempt.progress,
    findings,
    reach: attempt.reach,
    ...told,
    complete: built && found?.complete !== false,
  };
}
