import { type Ability, type Point, SurefootError } from '@surefoot/controller';
import { createGame, type GameOptions } from '@surefoot/controller/game';
import { Compass } from './compass.js';
import { GameModel, hasActiveEntities, keysOf } from './game-model.js';
import { PASSES } from './grain.js';
import { LoneModel, type Model } from './model.js';
import { type Puzzle, puzzleOf } from './puzzle.js';
import { Referee } from './referee.js';
import type { Finding, Progress, Report, SolveOptions } from './report.js';
import { Search } from './search.js';
import { listTargets } from './targets.js';
import type { Route } from './tree.js';

/** Ticks for which a target is aimed at in the first round. Each round doubles it. */
const FIRST_TURN = 50_000;
const PROGRESS_EVERY = 50_000;
/** Holds the tree, its queue and its keys to about 300 MB, whatever the budget. */
const MOST_STATES = 4_000_000;

function defaultBudget({ bounds, unit }: Puzzle): number {
  const screens = (bounds.width * bounds.height) / (unit * unit * 240);
  return Math.min(40, Math.max(4, Math.round(3 + screens))) * 1_000_000;
}

/** One run of the solver: it shares out the budget, and has the referee judge what the searches find. */
class Attempt {
  private readonly compass: Compass;
  private readonly referee: Referee;
  private readonly searches: Search[] = [];
  /** For targets that the lone player reaches and the real game does not: the way that it took. */
  private readonly hints = new Map<number, readonly Point[]>();
  private reported = 0;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly budget: number,
    private readonly onProgress: SolveOptions['onProgress'],
  ) {
    this.compass = new Compass(puzzle);
    this.referee = new Referee(puzzle);
  }

  private get spent(): number {
    return this.searches.reduce((sum, { ticks, model }) => sum + ticks * model.price, 0);
  }

  private get progress(): Progress {
    const states = this.searches.reduce((sum, { tree }) => sum + tree.size, 0);
    const { budget, referee, puzzle } = this;
    return { reached: referee.reached.size, targets: puzzle.targets.length, states, ticks: this.spent, budget };
  }

  private get missing(): number[] {
    return [...this.puzzle.targets.keys()].filter((target) => !this.referee.reached.has(target));
  }

  run(explore: boolean): Report {
    const { puzzle, budget, referee } = this;
    const active = hasActiveEntities(puzzle);
    const unfinished = (): boolean => this.missing.length > 0 && this.spent < budget;
    // The lone player also scouts the ways to the keys, for the search of the whole game to follow.
    const scouting = { ...puzzle, targets: [...puzzle.targets, ...(active ? keysOf(puzzle) : [])] };
    let last = this.search(new LoneModel(scouting), active ? budget / 4 : budget, scouting);
    if (unfinished() && (active || this.hints.size > 0)) {
      const collectibles = (): string[] =>
        [...referee.reached.values()].flatMap(({ id, type }) => (type === 'goal' || type === 'checkpoint' ? [] : [id]));
      const counts = puzzle.targets.some(({ type }) => type !== 'goal' && type !== 'checkpoint');
      last = this.search(new GameModel(puzzle, 'compiled'), counts ? budget * 0.85 : budget);
      // A rule may count what has been collected, which the searches so far took to make no difference.
      if (unfinished() && collectibles().length > 0) {
        this.search(new GameModel(puzzle, 'compiled', new Set(collectibles())), budget);
      }
    }
    if (this.missing.length === 0) last = this.searches[0]!;
    if (explore && this.spent < budget) {
      last.agenda.aim(undefined);
      this.advance(last, Math.min(budget, this.spent + budget / 8), () => true);
    }
    const findings = puzzle.targets.map((target, index): Finding => {
      return (
        referee.reached.get(index) ?? { ...target, reached: false, closest: last.survey.closest(index, last.tree) }
      );
    });
    return { ...this.progress, findings, reach: last.survey.reach };
  }

  /** Searches in ever finer passes, taking the targets in turn, until all are found or `limit` is spent. */
  private search(model: Model, limit: number, puzzle = this.puzzle): Search {
    const wanted = [...puzzle.targets.keys()].filter((target) => !this.referee.reached.has(target));
    const search = new Search(puzzle, model, this.compass, wanted);
    this.searches.push(search);
    for (let pass = 0; pass < PASSES && search.wanted.size > 0 && this.spent < limit; pass++) {
      if (pass > 0) search.refine();
      // In the whole game the budget buys so few ticks that the coarsest pass needs most of them.
      const share = pass === PASSES - 1 ? 1 : model.price > 1 ? 0.75 : 0.5;
      const end = this.spent + (limit - this.spent) * share;
      const going = (): boolean => this.spent < end && !search.exhausted && search.tree.size < MOST_STATES;
      for (let turn = FIRST_TURN * model.price; search.wanted.size > 0 && going(); turn *= 2) {
        for (const target of search.wanted) {
          if (!going()) break;
          search.agenda.aim(target, this.hintFor(target));
          this.advance(search, Math.min(end, this.spent + turn), () => search.wanted.has(target));
        }
      }
    }
    this.judge(search);
    return search;
  }

  private hintFor(target: number): Point[] | undefined {
    const keys = [...this.hints].flatMap(([index, trail]) => (index >= this.puzzle.targets.length ? trail : []));
    return this.hints.get(target)?.concat(keys);
  }

  private advance(search: Search, until: number, needed: () => boolean): void {
    for (let { spent } = this; spent < until && needed(); spent = this.spent) {
      if (search.exhausted || search.tree.size >= MOST_STATES) break;
      search.expand();
      if (spent < this.reported + PROGRESS_EVERY) continue;
      this.reported = spent;
      this.judge(search);
      this.onProgress?.(this.progress);
    }
  }

  private judge(search: Search): void {
    const { referee } = this;
    // The longest first, since it passes many of the others.
    for (const [target, route] of search.found.splice(0).reverse()) {
      if (!referee.reached.has(target) && target < this.puzzle.targets.length) referee.play(route);
      if (!referee.reached.has(target)) this.hints.set(target, this.trail(route));
    }
    for (const target of search.wanted) if (referee.reached.has(target)) search.wanted.delete(target);
  }

  private trail(route: Route): Point[] {
    const model = new LoneModel(this.puzzle);
    return route.flatMap(([ticks, move]) =>
      Array.from({ length: ticks }, () => {
        model.step(this.puzzle.moves[move]!.input);
        const { x, y, width, height } = model.player.context;
        return { x: x + width / 2, y: y + height / 2 };
      }),
    );
  }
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
  const { collect = ['gem'], budget, explore = false, onProgress, ...rest } = options;
  if (!Array.isArray(collect) || collect.some((type) => typeof type !== 'string')) {
    refuse('collect', collect, 'a list of entity types');
  }
  if (budget !== undefined && !(Number.isSafeInteger(budget) && budget > 0)) {
    refuse('budget', budget, 'a whole number of ticks above 0');
  }
  if (onProgress !== undefined && typeof onProgress !== 'function') refuse('onProgress', onProgress, 'a function');
  const gameOptions = rest as GameOptions<Ability>;
  const game = createGame({ ...gameOptions, runtime: 'compiled' });
  const puzzle = puzzleOf(gameOptions, game, listTargets(game.level, collect));
  return new Attempt(puzzle, budget ?? defaultBudget(puzzle), onProgress).run(explore);
}
