import { inputsThrough } from '../../navigation/graph/graph.js';
import { Compass } from '../fine/compass.js';
import { enemyTypes, hasActiveEntities, withoutEnemies } from '../models/entities.js';
import { GameModel } from '../models/game-model.js';
import { LoneModel, type Model } from '../models/model.js';
import { Referee } from '../models/referee.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import type { Finding, Progress, Reach } from '../puzzle/report.js';
import { envelopeOf } from './envelope.js';
import { Explorer } from './explorer.js';
import { Follower } from './follower.js';
import type { Grower } from './grower.js';
import { type Meter, Refiner } from './refiner.js';

const PROGRESS_EVERY = 50_000;
/** The part of a stretch of the budget that the graph may take before the fine search has its turn. */
const GRAPH_SHARE = 0.6;
/** A budget under this seldom buys a whole graph, and the fine search goes straighter to a target. It gets more. */
const SMALL_BUDGET = 1_000_000;
/** The part of its share that the graph keeps even so, since moves with abilities are tried last. */
const LEAST_SHARE = 0.4;
/** With the default budget, the ticks of fine search after which a complete graph of a plain level is believed. */
const PATIENCE = 500_000;

export interface AttemptOptions {
  readonly budget: number;
  /** The budget is the default one, and need not all be spent. */
  readonly thrifty: boolean;
  readonly onProgress?: (progress: Progress) => void;
}

/** One run of the solver: it shares out the budget, and has the referee judge what is found. */
export class Attempt implements Meter {
  /** The graph of the level without its enemies. */
  readonly explorer: Explorer;
  readonly compass: Compass;
  readonly hasEnemies: boolean;
  private readonly active: boolean;
  private readonly referee: Referee;
  private readonly growers: Grower[] = [];
  private readonly refiners: Refiner[] = [];
  private readonly models: Model[] = [];
  private real: Follower | undefined;
  /** Of the targets that plain moves did not reach, those within the envelope. */
  private possible: number[] | undefined;
  private reported = 0;

  constructor(
    readonly puzzle: Puzzle,
    readonly options: AttemptOptions,
  ) {
    this.compass = new Compass(puzzle);
    this.referee = new Referee(puzzle);
    this.active = hasActiveEntities(puzzle);
    this.hasEnemies = enemyTypes(puzzle).size > 0;
    const model = this.active ? new GameModel(withoutEnemies(puzzle), { again: true }) : new LoneModel(puzzle);
    this.explorer = this.begin(new Explorer(model, this.missing));
  }

  /** The graph of the whole game. It is made when it is first needed. */
  get follower(): Follower {
    return (this.real ??= this.begin(new Follower(new GameModel(this.puzzle), this.missing, this.explorer.graph)));
  }

  /** Counts a model's ticks against the budget. */
  charge<M extends Model>(model: M): M {
    this.models.push(model);
    return model;
  }

  private begin<G extends Grower>(grower: G): G {
    this.charge(grower.model);
    this.growers.push(grower);
    grower.graph.seed();
    return grower;
  }

  get spent(): number {
    return this.models.reduce((sum, { ticks, price }) => sum + ticks * price, 0);
  }

  get progress(): Progress {
    const places = this.growers.reduce((sum, { graph }) => sum + graph.places.length, 0);
    const states = this.refiners.reduce((sum, refiner) => sum + refiner.states, places);
    const { options, referee, puzzle } = this;
    return {
      reached: referee.reached.size,
      targets: puzzle.targets.length,
      states,
      ticks: this.spent,
      budget: options.budget,
    };
  }

  private get missing(): Set<number> {
    return new Set([...this.puzzle.targets.keys()].filter((target) => !this.referee.reached.has(target)));
  }

  tick(): void {
    if (this.spent < this.reported + PROGRESS_EVERY) return;
    this.reported = this.spent;
    this.options.onProgress?.(this.progress);
  }

  /** For a loop to ask on each turn: it reports progress, and tells whether less than `limit` is spent. */
  until(limit: number): () => boolean {
    return () => {
      this.tick();
      return this.spent < limit;
    };
  }

  run(): void {
    const { puzzle, explorer, active, hasEnemies, referee } = this;
    const { budget, thrifty } = this.options;
    const unfinished = (): boolean => this.missing.size > 0 && this.spent < budget;
    const counts = active && puzzle.targets.some(({ type }) => type !== 'goal' && type !== 'checkpoint');
    const limit = counts ? budget * 0.85 : budget;
    const plain = thrifty && !active && explorer.model.player.abilities.length === 0;
    this.search(explorer, hasEnemies ? limit / 2 : limit, plain);
    const refuted = [...this.missing].some((target) => !explorer.wanted.has(target));
    if (unfinished() && (hasEnemies || refuted)) {
      this.search(this.follower, limit);
    }
    // A rule may count what has been collected, which the searches so far took to make no difference.
    const collected = [...referee.reached.values()].filter(({ type }) => type !== 'goal' && type !== 'checkpoint');
    if (unfinished() && active && collected.length > 0) {
      const model = new GameModel(puzzle, { errands: new Set(collected.map(({ id }) => id)) });
      this.search(this.begin(new Explorer(model, this.missing)), budget);
    }
  }

  /** Grows a graph, and searches finely for what it lacks, until all is found or `limit` is spent. */
  private search(grower: Grower, limit: number, plain = false): void {
    let allowance =
      (limit - this.spent) * GRAPH_SHARE * Math.max(LEAST_SHARE, Math.min(1, this.options.budget / SMALL_BUDGET));
    let complete = false;
    const needed = (): boolean => grower.wanted.size > 0 && !(plain && this.isHopeless());
    const grow = (): void => {
      const from = this.spent;
      for (complete = false; needed() && this.spent < Math.min(limit, from + allowance); this.tick()) {
        if ((complete = !grower.grow())) break;
      }
      allowance -= this.spent - from;
      this.judge(grower);
    };
    grow();
    if (!needed()) return;
    const refiner = new Refiner(this.puzzle, grower, this.compass, this);
    this.refiners.push(refiner);
    refiner.run({ limit, needed, onGain: grow, patience: plain && complete ? PATIENCE : Infinity });
  }

  /** For a plain level: the graph shows how near the body comes, and all that it lacks is clearly out of reach. */
  private isHopeless(): boolean {
    const { explorer, puzzle } = this;
    if (!explorer.sketched) return false;
    if (!this.possible) {
      const holds = envelopeOf(puzzle, explorer.graph.spots.movers);
      this.possible = [...explorer.wanted].filter((target) => holds(puzzle.targets[target]!));
    }
    return !this.possible.some((target) => explorer.wanted.has(target));
  }

  private judge({ found, model }: Grower): void {
    const { referee } = this;
    // Ways that were found without the enemies are only a guide.
    if (this.hasEnemies && model === this.explorer.model) return;
    // The longest first, since it passes many of the others.
    for (const move of found.splice(0).sort((a, b) => b.from.ticks - a.from.ticks)) {
      if (move.touches.some((target) => !referee.reached.has(target))) referee.play(inputsThrough(move));
    }
  }

  /** Grows the graph alone, until a goal or all else is found, or the budget is spent. */
  scout(): void {
    const { explorer, puzzle } = this;
    const goals = [...explorer.wanted].filter((target) => puzzle.targets[target]!.type === 'goal');
    const open = (): boolean => explorer.wanted.size > 0 && goals.every((goal) => explorer.wanted.has(goal));
    while (open() && this.spent < this.options.budget && explorer.grow()) this.tick();
  }

  /** Goes on building the graph, for at most so much more of the budget. */
  explore(ticks: number): void {
    this.explorer.fill(this.until(this.spent + ticks));
    this.judge(this.explorer);
  }

  /** The survey of the real game if enemies barred a way, since the graph's would show what lies behind them. */
  private get surveyed(): Model {
    const barred = [...this.missing].some((target) => !this.explorer.wanted.has(target));
    return (barred ? (this.real ?? this.explorer) : this.explorer).model;
  }

  get reach(): Reach {
    return this.surveyed.survey.reach;
  }

  get findings(): Finding[] {
    const { survey } = this.surveyed;
    return this.puzzle.targets.map(
      (target, index) =>
        this.referee.reached.get(index) ?? { ...target, reached: false, closest: survey.closest(index) },
    );
  }
}
