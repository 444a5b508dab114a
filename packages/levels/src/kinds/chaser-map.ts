import type { Character, Level, Rect } from '@surefoot/controller';
import type { Game, GameEntity } from '@surefoot/controller/game';
import { mixText } from '../navigation/graph/hash.js';
import type { Pilot } from '../navigation/index.js';
import { LevelNetworks } from '../navigation/level-networks.js';
import { type Changes, namesOf } from '../navigation/network/changes.js';

/** The ticks of moves that a chaser tries out in one second of the game, while it learns a patch. */
const PACE = 150_000;
/** In seconds. The pace rises for this long, since code that has not run yet is slow. */
const WARM_UP = 0.75;
/** A change leaves most moves as they were, so the same patch is learned again so many times as fast. */
const REVISING = 4;
/** How many states of a patch it keeps, for doors that open and shut. */
const MOST_TERRAINS = 4;
/** In tiles, the least side of a patch. */
const LEAST_SIDE = 8;

/** A square of the level, by column and row. */
type Patch = readonly [number, number];

/** What a chaser keeps in its context. It is all that decides when a graph is ready, so snapshots and replays hold. */
interface Memory {
  /** The patch that it last learned, and a hash of each state of the terrain that it has learned it in. */
  readonly known?: Patch;
  readonly terrains?: readonly number[];
  /** The patch and the terrain that it is learning, and for how many ticks it has. */
  readonly next?: Patch;
  readonly terrain?: number;
  readonly studied?: number;
}

/** A patch as a chaser watches it. */
interface View {
  readonly patch: Patch;
  readonly area: Rect;
  readonly changes: Changes;
  pilot?: Pilot;
}

interface Shared {
  readonly levels: readonly Level[];
  readonly layers: Map<number, LevelNetworks>;
}

/** By a world's first level. All its games and chasers share what has been built. */
const shared = new WeakMap<Level, Shared>();

function networksOf(game: Game, layer: number): LevelNetworks {
  const rooms = game.world.level ? undefined : game.rooms.map(({ level }) => level);
  const levels = rooms ?? [game.level];
  let known = shared.get(levels[0]!);
  if (known?.levels.length !== levels.length || known.levels.some((level, i) => level !== levels[i]))
    shared.set(levels[0]!, (known = { levels, layers: new Map() }));
  const { level } = game.rooms.find((room) => room.layer === layer)!;
  const key = rooms ? layer : -1;
  return known.layers.get(key) ?? known.layers.set(key, new LevelNetworks({ level, rooms })).get(key)!;
}

const apart = (a: Patch | undefined, b: Patch): number =>
  Array.isArray(a) ? Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])) : Infinity;

/**
 * A chaser's graph covers the patch that it is in and those around it, so its cost does not grow with the level. In a
 * world it covers no more than the chaser's own room, since the chaser sleeps once the player has left that.
 */
export class ChaserMap {
  private readonly character: Character;
  private readonly networks: LevelNetworks;
  private readonly bounds: Rect;
  private readonly side: number;
  private readonly margin: number;
  private views: readonly View[] = [];

  constructor({ character, room }: GameEntity, game: Game, sight: number) {
    const { world } = game;
    const home = game.rooms.find(({ name }) => name === room) ?? game.room;
    this.character = character!;
    this.networks = networksOf(game, home.layer);
    this.bounds = world.level ? world.bounds : home.bounds;
    this.side = Math.max(2 * sight, LEAST_SIDE * world.tileSize);
    this.margin = world.level ? this.side : 2 * world.tileSize;
  }

  /**
   * Learns a little more of the patch that it is in. Gives a pilot if it knows that patch or one beside it, with its
   * tiles and doors as they are now.
   */
  study(entity: GameEntity): Pilot | undefined {
    const { character, networks, bounds } = this;
    const { x, y } = character.position;
    const here: Patch = [this.cell(x - bounds.x, bounds.width), this.cell(y - bounds.y, bounds.height)];
    const memory = entity.context as Memory;
    const { known } = memory;
    const terrains = Array.isArray(memory.terrains) ? (memory.terrains as number[]) : [];
    const view = this.viewOf(here);
    const terrain = this.terrainOf(view);
    const revises = apart(known, here) === 0;
    if (revises && terrains.includes(terrain)) return this.pilotOf(view);
    const studied = apart(memory.next, here) === 0 && memory.terrain === terrain ? Number(memory.studied) + 1 || 1 : 1;
    const seconds = studied / character.world.tickRate;
    const work = seconds * PACE * (revises ? REVISING : Math.min(1, seconds / WARM_UP));
    if (networks.building(character, view.area).within(work)) {
      const learned = [terrain, ...(revises ? terrains : [])].slice(0, MOST_TERRAINS);
      entity.send({ type: 'note', memory: { known: here, terrains: learned, studied: 0 } });
      return this.pilotOf(view);
    }
    entity.send({ type: 'note', memory: { next: here, terrain, studied } });
    const beside = apart(known, here) === 1 && this.viewOf(known!);
    return beside && terrains.includes(this.terrainOf(beside)) ? this.pilotOf(beside) : undefined;
  }

  private viewOf(patch: Patch): View {
    const known = this.views.find((view) => apart(view.patch, patch) === 0);
    if (known) return known;
    const area = this.areaOf(patch);
    const view = { patch, area, changes: this.networks.changesIn(this.character.world, area) };
    this.views = [view, ...this.views.slice(0, 3)];
    return view;
  }

  private terrainOf({ changes }: View): number {
    return mixText(0, namesOf(changes.now(this.character)));
  }

  private pilotOf(view: View): Pilot {
    return (view.pilot ??= this.networks.pilot(this.character, view.area));
  }

  /** A level that is short in one direction is not cut in it. */
  private isWhole(length: number): boolean {
    return length <= 4 * this.side;
  }

  private cell(offset: number, length: number): number {
    return this.isWhole(length) ? 0 : Math.floor(offset / this.side) + 0;
  }

  private areaOf([column, row]: Patch): Rect {
    const { bounds, side, margin } = this;
    const span = (start: number, length: number, cell: number): [number, number] =>
      this.isWhole(length) ? [start - margin, length + margin] : [start + (cell - 1) * side, 3 * side];
    const [[x, width], [y, height]] = [span(bounds.x, bounds.width, column), span(bounds.y, bounds.height, row)];
    return { x, y, width, height };
  }
}
