import type { Character, Input, Rect, Saved, Tuning } from '@surefoot/controller';
import { createGame, type EntityKind, type Game, type GameEntity } from '@surefoot/controller/game';
import { mix, mixText } from './hash.js';
import type { Model, Stage } from './model.js';
import type { Puzzle } from './puzzle.js';
import type { Target } from './report.js';
import { gap, touches } from './targets.js';

const boxOf = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });

/** Whether the level holds an entity that may do more than wait to be collected. */
export function hasActiveEntities({ level, options, targets }: Puzzle): boolean {
  const collected = new Set(targets.map(({ type }) => type));
  const present = new Set(level.entities?.map(({ type }) => type));
  const acts = ({ type, step, character, rules }: EntityKind): boolean =>
    !!(step ?? character ?? rules) || type === 'goal' || !collected.has(type);
  return collected.has('target') || !!options.entities?.some((kind) => present.has(kind.type) && acts(kind));
}

/** The things to touch that may open a way, such as keys. */
export function keysOf(puzzle: Puzzle): Target[] {
  const model = new GameModel(puzzle, 'compiled');
  const { walls, switches } = model.stages[model.stage()]!;
  const shot = (box: Rect): boolean => model.game.entitiesIn(box).some((entity) => entity.hasTag('target'));
  return walls.length === 0 ? [] : switches.filter((box) => !shot(box)).map((box) => ({ ...box, id: '', type: '' }));
}

/** The whole game, with every entity. */
export class GameModel implements Model {
  readonly game: Game;
  readonly player: Character;
  readonly price: number;
  readonly stages: Stage[] = [];
  readonly signalled: number[] = [];
  /** The state that each of the level's entities starts in, by id. */
  private readonly first = new Map<string, string>();
  private readonly stageIndexes = new Map<number, number>();
  private readonly kinds: ReadonlyMap<string, EntityKind>;
  /** The types that are taken to change nothing else when they are collected. */
  private readonly idle: ReadonlySet<string>;
  private readonly tunings = new Map<string, Tuning>();
  private lastTuning: [given: Tuning, shared: Tuning] | undefined;
  private sorted: { of: readonly GameEntity[]; fixtures: GameEntity[]; wanderers: GameEntity[] } | undefined;

  constructor(
    private readonly puzzle: Puzzle,
    runtime: 'actor' | 'compiled',
    /** The ids of what to collect first. */
    private readonly errands: ReadonlySet<string> = new Set(),
  ) {
    const { options, targets } = puzzle;
    this.game = createGame({ ...options, runtime });
    this.player = this.game.player;
    this.kinds = new Map(options.entities?.map((kind) => [kind.type, kind]));
    this.price = 10 + 2 * this.game.entities.filter(({ type }) => this.kinds.get(type)?.step).length;
    const types = targets.map(({ type }) => type);
    this.idle = new Set(types.filter((type) => type !== 'target' && !this.kinds.get(type)?.rules));
    for (const { id, state } of this.game.entities) this.first.set(id, state);
    const indexes = new Map(targets.map(({ id }, index) => [id, index]));
    this.game.on('*', ({ id, type, from }) => {
      const index = indexes.get(id);
      if (index === undefined || from !== undefined) return;
      if (targets[index]!.type !== 'goal' || type === 'goalReached') this.signalled.push(index);
    });
  }

  step(input: Input): boolean {
    if (this.signalled.length > 0) this.signalled.length = 0;
    this.game.step(input);
    return this.player.state !== 'dead' && !this.game.finished;
  }

  /** An entity that answers with a signal is in `signalled`. This is for those that have no kind, or stay silent. */
  reaches(index: number): boolean {
    const { player, game } = this;
    const target = this.puzzle.targets[index]!;
    if (target.type === 'goal' || player.state === 'dead') return false;
    if (!touches(player.context, player.position, player.previous, target)) return false;
    const first = this.first.get(target.id);
    return first === undefined || game.entitiesIn(target).find(({ id }) => id === target.id)?.state !== first;
  }

  private sort(): { fixtures: GameEntity[]; wanderers: GameEntity[] } {
    const of = this.game.entities;
    if (this.sorted?.of !== of) {
      const active = of.filter(({ id, type }) => !this.idle.has(type) || this.errands.has(id));
      this.sorted = {
        of,
        fixtures: active.filter(({ id, character }) => this.first.has(id) && !character),
        wanderers: of.filter(
          ({ id, type, character }) => character || this.kinds.get(type)?.step || !this.first.has(id),
        ),
      };
    }
    return this.sorted;
  }

  stage(): number {
    const { fixtures } = this.sort();
    let hash = 0;
    for (const { id, state } of fixtures) hash = mixText(mixText(hash, id), state);
    let index = this.stageIndexes.get(hash);
    if (index === undefined) {
      const waiting = fixtures.filter((entity) => entity.state === this.first.get(entity.id));
      const others = waiting.filter(({ id }) => !this.errands.has(id));
      index = this.stages.length;
      this.stageIndexes.set(hash, index);
      this.stages.push({
        walls: fixtures.filter((entity) => entity.hasTag('solid')).map(boxOf),
        switches: others.filter((entity) => !entity.hasTag('solid') || entity.hasTag('target')).map(boxOf),
        errands: waiting.filter(({ id }) => this.errands.has(id)).map(boxOf),
      });
    }
    return index;
  }

  company(distance: number, cell: number): number {
    let hash = 0;
    for (const entity of this.sort().wanderers) {
      // A shot matters for as long as it flies.
      if (entity.type !== 'projectile' && gap(entity, this.player.context) > distance) continue;
      hash = mix(mix(hash, Math.floor(entity.x / cell)), Math.floor(entity.y / cell));
      hash = mixText(mix(hash, entity.character?.facing ?? Math.sign(entity.x - entity.previous.x)), entity.state);
    }
    return hash;
  }

  inRange(): boolean {
    const { context, tuning } = this.player;
    const { shotRange = 0, shotSize = 0 } = tuning as { shotRange?: number; shotSize?: number };
    return this.game.entities.some((entity) => gap(entity, context) <= shotRange + shotSize && entity.hasTag('target'));
  }

  /** The tuning is no part of a game's own save, yet a rule may change it. */
  save(): { game: Saved<'game'>; tuning: Tuning } {
    return { game: this.game.save(), tuning: this.tuning() };
  }

  /** The same object for the same values. */
  private tuning(): Tuning {
    const { tuning } = this.player;
    if (tuning !== this.lastTuning?.[0]) {
      const text = JSON.stringify(tuning);
      if (!this.tunings.has(text)) this.tunings.set(text, tuning);
      this.lastTuning = [tuning, this.tunings.get(text)!];
    }
    return this.lastTuning[1];
  }

  load({ game, tuning }: ReturnType<GameModel['save']>): void {
    if (tuning !== this.tuning()) this.player.setTuning(tuning);
    this.game.load(game);
  }
}
