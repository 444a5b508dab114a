import type { Character, Level, Rect } from '@surefoot/controller';
import type { Game, GameEntity } from '@surefoot/controller/game';
import type { Pilot } from '../navigation/index.js';
import { LevelNetworks } from '../navigation/level-networks.js';

/** The ticks of moves that a chaser tries out in one second of the game, while it learns a patch. */
const PACE = 240_000;
/** In tiles, the least side of a patch. */
const LEAST_SIDE = 8;

/** A square of the level, by column and row. */
type Patch = readonly [number, number];

/** What a chaser keeps in its context. It is all that decides when a graph is ready, so snapshots and replays hold. */
interface Memory {
  /** The patch that it last learned. */
  readonly known?: Patch;
  /** The patch that it is learning, and for how many ticks it has. */
  readonly next?: Patch;
  readonly studied?: number;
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
  private current: { readonly patch: Patch; readonly pilot: Pilot } | undefined;

  constructor({ character, room }: GameEntity, game: Game, sight: number) {
    const { world } = game;
    const home = game.rooms.find(({ name }) => name === room) ?? game.room;
    this.character = character!;
    this.networks = networksOf(game, home.layer);
    this.bounds = world.level ? world.bounds : home.bounds;
    this.side = Math.max(2 * sight, LEAST_SIDE * world.tileSize);
    this.margin = world.level ? this.side : 2 * world.tileSize;
  }

  /** Learns a little more of the patch that it is in. Gives a pilot once it knows that patch, or one beside it. */
  study(entity: GameEntity): Pilot | undefined {
    const { character, networks, bounds } = this;
    const { position, world } = character;
    const here: Patch = [
      this.cell(position.x - bounds.x, bounds.width),
      this.cell(position.y - bounds.y, bounds.height),
    ];
    const memory = entity.context as Memory;
    let { known } = memory;
    if (apart(known, here) !== 0) {
      const studied = apart(memory.next, here) === 0 ? Number(memory.studied) + 1 || 1 : 1;
      if (networks.building(character, this.areaOf(here)).within((studied * PACE) / world.tickRate)) known = here;
      entity.send({ type: 'note', memory: known === here ? { known, studied: 0 } : { next: here, studied } });
    }
    if (!known || !(apart(known, here) <= 1)) return undefined;
    if (apart(this.current?.patch, known) !== 0)
      this.current = { patch: known, pilot: networks.pilot(character, this.areaOf(known)) };
    return this.current!.pilot;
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
