import { type Character, type Input, queryBox, type Rect, type Saved, type Tuning } from '@surefoot/controller';
import { createGame, type EntityKind, type Game, type GameEntity } from '@surefoot/controller/game';
import { worksDoor } from '../../kinds/plate.js';
import { mix, mixText } from '../../navigation/graph/hash.js';
import { stanceOf } from '../../navigation/graph/spots.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import type { Trap } from '../puzzle/report.js';
import { gap, type Placed, touches } from '../puzzle/targets.js';
import { isRefill, propTypes } from './entities.js';
import { displacementOf, switchesOf } from './machinery.js';
import { type Model, platformArrangement, type Stage, SURROUNDINGS } from './model.js';
import { Survey } from './survey.js';

const boxOf = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });

/** By id, a hash of the state of each changed fixture that is not in the game now: it is asleep, or was removed. */
type Away = ReadonlyMap<string, number>;

interface SavedModel {
  readonly game: Saved<'game'>;
  /** No part of a game's own save, yet a rule may change it. */
  readonly tuning: Tuning;
  readonly away: Away;
}

/** A game's entities, by the part that they play. */
interface Cast {
  readonly of: readonly GameEntity[];
  /** Their states make the stage. */
  readonly fixtures: readonly GameEntity[];
  readonly props: readonly GameEntity[];
  readonly wanderers: readonly GameEntity[];
}

export interface GameModelOptions {
  readonly runtime?: 'actor' | 'compiled';
  /** The ids of what to collect first. */
  readonly errands?: ReadonlySet<string>;
  /** A coin counts as touched each time, and not only the first. */
  readonly again?: boolean;
}

/** The whole game, with every entity. */
export class GameModel implements Model {
  readonly game: Game;
  readonly player: Character;
  readonly unit: number;
  readonly survey: Survey;
  readonly price: number;
  ticks = 0;
  readonly stages: Stage[] = [];
  readonly touched: number[] = [];
  private readonly errands: ReadonlySet<string>;
  private readonly again: boolean;
  private readonly placed: ReadonlyMap<string, Placed>;
  private readonly propTypes: ReadonlySet<string>;
  private away: Away = new Map();
  private readonly firstLayer: number;
  /** The state that each of the level's entities starts in, by id. One in a far room is noted when it wakes. */
  private readonly first = new Map<string, string>();
  private readonly stageIndexes = new Map<number, number>();
  private readonly kinds: ReadonlyMap<string, EntityKind>;
  /** The types that are taken to change nothing else when they are collected. */
  private readonly idle: ReadonlySet<string>;
  private readonly hashes = new WeakMap<object, number>();
  private readonly firstStage: number;
  private cast: Cast | undefined;

  constructor(
    private readonly puzzle: Puzzle,
    { runtime = 'compiled', errands = new Set(), again = false }: GameModelOptions = {},
  ) {
    const { options, targets } = puzzle;
    this.errands = errands;
    this.again = again;
    this.game = createGame({ ...options, runtime });
    this.player = this.game.player;
    this.unit = puzzle.unit;
    this.survey = new Survey(puzzle);
    this.kinds = new Map(options.entities?.map((kind) => [kind.type, kind]));
    const bodies = options.entities?.filter(({ character }) => character).map(({ type }) => type) ?? [];
    const crowd = puzzle.entities.filter(({ type }) => bodies.includes(type)).length;
    this.price = 3 + 2 * Math.ceil(crowd * Math.min(1, 2 / puzzle.rooms.length));
    const types = targets.map(({ type }) => type).filter((type) => type !== 'target' && !this.kinds.get(type)?.rules);
    this.idle = new Set(
      [...types, ...puzzle.absent, 'coin', 'checkpoint'].filter((type) => !this.kinds.get(type)?.rules),
    );
    this.placed = new Map(puzzle.entities.map((entity) => [entity.id, entity]));
    this.propTypes = propTypes(puzzle);
    this.firstLayer = this.game.room.layer;
    this.firstStage = this.states(Infinity);
    const indexes = new Map(targets.map(({ id }, index) => [id, index]));
    this.game.on('*', ({ id, type, from }) => {
      const index = indexes.get(id);
      if (index === undefined || from !== undefined) return;
      if (targets[index]!.type !== 'goal' || type === 'goalReached') this.touched.push(index);
    });
  }

  step(input: Input): boolean {
    const { player, game, touched } = this;
    this.ticks++;
    if (touched.length > 0) touched.length = 0;
    const before = this.sort();
    game.step(input);
    if (game.entities !== before.of) this.noteAbsences(before);
    const alive = player.state !== 'dead';
    const nearby = this.survey.observe(player.body, alive);
    for (let i = 0; alive && i < nearby.length; i++) if (this.reaches(nearby[i]!)) touched.push(nearby[i]!);
    return alive && !game.finished;
  }

  /** An entity that answers with a signal has been heard. This is for those that have no kind, or stay silent. */
  private reaches(index: number): boolean {
    const { player, game } = this;
    const target = this.puzzle.targets[index]!;
    if (target.type === 'goal' || !touches(player.body, player.position, player.previous, target)) return false;
    const first = this.first.get(target.id);
    if (first === undefined || (this.again && this.idle.has(target.type))) return true;
    return game.entitiesIn(target).find(({ id }) => id === target.id)?.state !== first;
  }

  private sort(): Cast {
    const of = this.game.entities;
    if (this.cast?.of === of) return this.cast;
    for (const entity of of)
      if (this.placed.has(entity.id) && !this.first.has(entity.id)) this.first.set(entity.id, entity.state);
    const active = of.filter(({ id, type }) => !this.idle.has(type) || this.errands.has(id));
    const moves = ({ id, type, character }: GameEntity): unknown =>
      character ?? this.kinds.get(type)?.step ?? !this.first.has(id);
    return (this.cast = {
      of,
      fixtures: active.filter((entity) => this.first.has(entity.id) && !entity.character && !isRefill(entity)),
      props: active.filter(({ type }) => this.propTypes.has(type)),
      wanderers: of.filter((entity) => moves(entity) && !this.propTypes.has(entity.type)),
    });
  }

  /** Keeps the stage the same while rooms fall asleep and wake. */
  private noteAbsences(before: Cast): void {
    const now = this.sort();
    const present = new Set(now.fixtures.map(({ id }) => id));
    const left = before.fixtures.filter(({ id }) => !present.has(id));
    if (left.length === 0 && ![...this.away.keys()].some((id) => present.has(id))) return;
    const away = new Map([...this.away].filter(([id]) => !present.has(id)));
    const roomFor = (id: string): string | undefined => this.placed.get(id)?.room;
    const awake = new Set([this.game.room.name, ...now.of.map(({ id }) => roomFor(id))]);
    for (const entity of left) {
      const kind = this.kinds.get(entity.type);
      // Its plate sets such a door anew when the two wake, so how it was left makes no difference.
      const reset = left.some((plate) => worksDoor(plate, entity));
      if (awake.has(roomFor(entity.id))) away.set(entity.id, mixText(1, entity.id));
      else if (!kind || (kind.remembered && !reset)) away.set(entity.id, this.changeOf(entity));
    }
    this.away = away;
  }

  /** 0 for a fixture that is as it began. */
  private changeOf({ id, state }: GameEntity): number {
    return state === this.first.get(id) ? 0 : mixText(mixText(0, id), state);
  }

  /** For values that are replaced, and never changed. */
  private hashOf(value: object): number {
    let hash = this.hashes.get(value);
    if (hash === undefined) this.hashes.set(value, (hash = mixText(0, JSON.stringify(value))));
    return hash;
  }

  /** A hash of what the player can do, and of what the game keeps for itself. */
  private powers(): number {
    const { tuning, disabled } = this.player;
    return mix(mix(this.hashOf(tuning), this.hashOf(disabled)), this.hashOf(this.game.data));
  }

  /** A sum, since the fixtures come in no fixed order. */
  private states(distance: number): number {
    const { body } = this.player;
    let hash = this.powers() ^ switchesOf(this.game.world);
    for (const entity of this.sort().fixtures) {
      if (distance === Infinity || gap(entity, body) <= distance) hash = (hash + this.changeOf(entity)) | 0;
    }
    for (const [id, change] of this.away) {
      if (distance === Infinity || gap(this.placed.get(id)!, body) <= distance) hash = (hash + change) | 0;
    }
    return hash;
  }

  /** 0 at the start, as a lone player's always is. */
  stage(): number {
    return this.states(Infinity) ^ this.firstStage;
  }

  surroundings(): number {
    const distance = SURROUNDINGS * this.unit;
    return mix(this.states(distance), this.props(distance));
  }

  props(distance: number): number {
    const { unit, player } = this;
    let hash = this.game.room.layer - this.firstLayer;
    // Near a platform that moves, no two places count as alike in any case.
    if (distance === Infinity) hash ^= displacementOf(this.game.world, unit);
    for (const prop of this.sort().props) {
      const home = this.placed.get(prop.id) ?? { x: 0, y: 0, width: 0, height: 0 };
      const [across, down] = [Math.round((prop.x - home.x) / unit), Math.round((prop.y - home.y) / unit)];
      const near = Math.min(gap(prop, player.body), gap(home, player.body)) <= distance;
      if (near && (across !== 0 || down !== 0)) hash = mix(mix(mixText(hash, prop.id), across), down);
    }
    return hash;
  }

  arrangement(): ReturnType<Model['arrangement']> {
    const { unit, game } = this;
    const { props } = this.sort();
    const platforms = platformArrangement(this);
    let outline = mix(game.room.layer, platforms.outline);
    for (const { x, y, width, height } of props) {
      const blocked = (left: number): number =>
        Number(queryBox(game.world, { x: left, y, width: 1, height: height - 1 }).solid);
      outline = mix(mix(outline, Math.round(y / unit)), 2 * blocked(x - 1) + blocked(x + width));
    }
    return { places: [...platforms.places, ...props.map(({ id, x }) => mixText(Math.round(x / unit), id))], outline };
  }

  /** The fixtures and props that are awake, and not as they began. */
  things(): Trap['changes'] {
    const { fixtures, props } = this.sort();
    const moved = props.filter(({ id, x }) => x !== this.placed.get(id)?.x);
    return [...fixtures.filter((entity) => this.changeOf(entity) !== 0), ...moved].map((entity) => ({
      id: entity.id,
      type: entity.type,
      state: entity.state,
      ...boxOf(entity),
    }));
  }

  stageIndex(): number {
    const hash = mix(this.stage(), this.props(Infinity));
    let index = this.stageIndexes.get(hash);
    if (index === undefined) {
      const { fixtures } = this.sort();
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
    const { body } = this.player;
    let hash = 0;
    for (const entity of this.sort().wanderers) {
      const { x, y, previous, character, type } = entity;
      // A shot matters for as long as it flies.
      if (type !== 'projectile' && gap(entity, body) > distance) continue;
      if (!character && this.first.has(entity.id) && x === previous.x && y === previous.y) continue;
      hash = mix(mix(hash, Math.floor(x / cell)), Math.floor(y / cell));
      hash = mixText(mix(hash, character?.facing ?? Math.sign(x - previous.x)), entity.state);
    }
    return hash;
  }

  inRange(): boolean {
    const { body, tuning } = this.player;
    const { shotRange = 0, shotSize = 0 } = tuning as { shotRange?: number; shotSize?: number };
    return this.game.entities.some((entity) => gap(entity, body) <= shotRange + shotSize && entity.hasTag('target'));
  }

  busy(): boolean {
    const { props, wanderers } = this.sort();
    return (
      wanderers.some(({ type, context }) => type === 'projectile' && context.owner === 'player') ||
      props.some(({ character }) => stanceOf(character!) === 'air' && character!.state !== 'dead')
    );
  }

  save(): SavedModel {
    return { game: this.game.save(), tuning: this.player.baseTuning, away: this.away };
  }

  load(saved: unknown): void {
    const { game, tuning, away } = saved as SavedModel;
    this.away = away;
    if (this.hashOf(tuning) !== this.hashOf(this.player.baseTuning)) this.player.setTuning(tuning);
    this.game.load(game);
  }
}
