import {
  type Ability,
  type Character,
  type CharacterOptions,
  createCharacter,
  createWorld,
  type Level,
  type Point,
  type Rect,
  type Shape,
  SurefootError,
  type Tuning,
  type World,
} from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import type { Recipe } from './graph/graph.js';
import { mixText } from './graph/hash.js';
import { buildGraph } from './pilot/build.js';
import { Foresight } from './pilot/foresight.js';
import { Network } from './pilot/network.js';
import { GraphPilot, type Instruments, type Pilot } from './pilot/pilot.js';
import { readRecipes, type StoredJumpGraph, writeRecipes } from './stored.js';

/** Options of `createJumpGraph`. Those of `createGame` may be spread into them. */
export interface JumpGraphOptions<A extends Ability = never>
  extends Pick<CharacterOptions<A>, 'tuning' | 'abilities' | 'disabled' | 'gravityDirection'> {
  readonly level: Level;
  /** For a world of many rooms, as in `createGame`. The graph covers those that are one terrain with `level`. */
  readonly rooms?: readonly Level[];
  /** Default 60. */
  readonly tickRate?: number;
  /** The part of the level to cover, in pixels. Default: all. */
  readonly area?: Rect;
  /** What `toJSON` gave for the same options, as an object or as text. It saves most of the time of building. */
  readonly stored?: StoredJumpGraph | string;
}

/** The places in a level where a character can stand or hold on, and the moves between them. */
export interface JumpGraph {
  /** A pilot for a character in a world of this level. Any number of them can share the graph. */
  pilot(character: Character): Pilot;
  toJSON(): StoredJumpGraph;
}

/** What sets one kind of character's moves apart from another's. */
interface Build {
  readonly tuning: Tuning;
  readonly abilities: readonly Ability[];
  readonly disabled: readonly string[];
  readonly gravityDirection: Character['gravityDirection'];
  readonly tickRate: number;
}

/** The cells of a world that are not as the level has them, by index. */
type Edits = ReadonlyMap<number, Shape | null>;

interface Variant extends Instruments {
  readonly build: string;
  readonly edits: Edits;
}

/** How many graphs are kept, for characters that differ and for tiles that come and go. */
const MOST_VARIANTS = 8;

const textOf = (edits: Edits): string => JSON.stringify([...edits]);

class LevelGraph implements JumpGraph {
  private readonly terrain: Pick<JumpGraphOptions, 'level' | 'rooms'>;
  /** As the level has it. */
  private readonly pristine: World;
  private readonly columns: number;
  private readonly area: Rect;
  private readonly builtFor: number;
  private readonly gravity: Build['gravityDirection'];
  private readonly turns: boolean;
  /** The cell at the world's top left. A world of many rooms counts its cells from the pixel 0,0. */
  private readonly corner: Point;
  private readonly first: Variant;
  /** Oldest first. */
  private readonly variants = new Map<string, Variant>();
  private readonly worlds = new WeakMap<World, { revision: number; edits: Edits; text: string }>();

  constructor({
    level,
    rooms,
    tuning,
    abilities,
    disabled,
    gravityDirection = 'down',
    tickRate,
    area,
    stored,
  }: JumpGraphOptions<Ability>) {
    this.terrain = { level, rooms };
    const world = (this.pristine = this.newWorld(tickRate));
    this.columns = Math.ceil(world.bounds.width / world.tileSize);
    const first = (axis: 'x' | 'y'): number => (world.level ? 0 : Math.floor(world.bounds[axis] / world.tileSize));
    this.corner = { x: first('x'), y: first('y') };
    this.gravity = gravityDirection;
    this.turns = (rooms ?? [level]).some(({ zones }) => zones?.some((zone) => zone.gravityDirection));
    const model = createCharacter({ world, position: level.spawn, tuning, abilities, disabled, runtime: 'compiled' });
    const { x, y, width, height } = area ?? world.bounds;
    if (![x, y, width, height].every(Number.isFinite) || width < 0 || height < 0) {
      throw new SurefootError(`area is ${JSON.stringify(area)}, but must have the numbers x, y, width and height.`);
    }
    // The sky above a level has no end, and a spring may lead up into it.
    this.area = area ? { x, y, width, height } : { x, y: y - height, width, height: 2 * height };
    const terrain = (rooms ?? [level]).map(({ cells, shapes, platforms, zones, columns }) => [
      cells,
      shapes,
      platforms,
      zones,
      columns,
    ]);
    const build = buildOf(model, gravityDirection);
    this.builtFor = mixText(0, JSON.stringify([terrain, world.bounds, nameOf(build), this.area]));
    this.first = this.make(build, new Map(), stored === undefined ? new Map() : readRecipes(stored, this.builtFor));
  }

  private newWorld(tickRate: number | undefined): World {
    const { level, rooms } = this.terrain;
    return rooms ? createGame({ level, rooms, tickRate, runtime: 'compiled' }).world : createWorld(level, { tickRate });
  }

  private make(build: Build, edits: Edits, recipes: Map<number, Recipe>): Variant {
    const {
      columns,
      corner,
      terrain: { level },
    } = this;
    const { tickRate, ...traits } = build;
    const copy = (): Character => {
      const world = this.newWorld(tickRate);
      return createCharacter({ ...traits, world, position: level.spawn, runtime: 'compiled' });
    };
    const builder = copy();
    for (const [index, shape] of edits)
      builder.world.setTile(corner.x + (index % columns), corner.y + Math.floor(index / columns), shape);
    const network = new Network(buildGraph(builder, this.area, recipes));
    const variant = { network, foresight: new Foresight(copy(), copy()), build: nameOf(build), edits };
    if (this.variants.size >= MOST_VARIANTS) this.variants.delete(this.variants.keys().next().value!);
    this.variants.set(variant.build + textOf(edits), variant);
    return variant;
  }

  private editsOf(world: World): { edits: Edits; text: string } {
    const { revision } = world;
    const known = this.worlds.get(world);
    if (known?.revision === revision) return known;
    const { pristine, area, columns, corner } = this;
    const { bounds, tileSize } = pristine;
    const cell = (axis: 'x' | 'y', offset: number, size: number): number =>
      Math.max(0, Math.min(Math.ceil(size / tileSize), Math.floor((area[axis] + offset - bounds[axis]) / tileSize)));
    const [left, right] = [cell('x', 0, bounds.width), cell('x', area.width + tileSize, bounds.width)];
    const edits = new Map<number, Shape | null>();
    for (
      let row = cell('y', 0, bounds.height), end = cell('y', area.height + tileSize, bounds.height);
      row < end;
      row++
    ) {
      for (let column = left; column < right; column++) {
        const shape = world.shapeAt(corner.x + column, corner.y + row);
        const first = pristine.shapeAt(corner.x + column, corner.y + row);
        if (shape !== first && JSON.stringify(shape) !== JSON.stringify(first))
          edits.set(row * columns + column, shape);
      }
    }
    const text = textOf(edits);
    const found = { revision, edits: known?.text === text ? known.edits : edits, text };
    this.worlds.set(world, found);
    return found;
  }

  /** The graph for a character as it is now. Where tiles have changed, only the tries that passed them are made again. */
  private variantFor(character: Character, gravity: Build['gravityDirection']): Variant {
    const build = buildOf(character, gravity);
    const name = nameOf(build);
    const { edits, text } = this.editsOf(character.world);
    const known = this.variants.get(name + text);
    if (known) return known;
    const like = [this.first, ...this.variants.values()].findLast((variant) => variant.build === name);
    if (!like) return this.make(build, edits, new Map());
    const {
      columns,
      pristine: { tileSize, bounds: origin },
    } = this;
    const margin = Math.max(build.tuning.width, build.tuning.height) + 2 * tileSize;
    const changed = [...new Set([...edits.keys(), ...like.edits.keys()])]
      .filter((index) => JSON.stringify(edits.get(index)) !== JSON.stringify(like.edits.get(index)))
      .map((index) => ({
        x: origin.x + (index % columns) * tileSize,
        y: origin.y + Math.floor(index / columns) * tileSize,
      }));
    const passes = ({ x, y, width, height }: Rect): boolean =>
      changed.some(
        (cell) =>
          cell.x > x - margin && cell.x < x + width + margin && cell.y > y - margin && cell.y < y + height + margin,
      );
    return this.make(build, edits, new Map([...like.network.graph.recipes].filter(([, { range }]) => !passes(range))));
  }

  /** Gravity that a zone has turned is part of the graph. Any other needs a graph of its own. */
  private gravityOf({ gravityDirection }: Character): Build['gravityDirection'] {
    return this.turns ? this.gravity : gravityDirection;
  }

  pilot(character: Character): Pilot {
    if (JSON.stringify(character?.world?.bounds) !== JSON.stringify(this.pristine.bounds)) {
      throw new SurefootError("pilot needs a character in a world that is made from the graph's level.");
    }
    let last:
      | { tuning: Tuning; disabled: readonly string[]; gravity: string; edits: Edits; variant: Variant }
      | undefined;
    return new GraphPilot(character, ({ tuning, disabled, world }) => {
      const { edits } = this.editsOf(world);
      const gravity = this.gravityOf(character);
      if (last?.tuning !== tuning || last.gravity !== gravity || last.disabled !== disabled || last.edits !== edits)
        last = { tuning, disabled, gravity, edits, variant: this.variantFor(character, gravity) };
      return last.variant;
    });
  }

  toJSON(): StoredJumpGraph {
    return writeRecipes(this.first.network.graph.recipes, this.builtFor);
  }
}

function buildOf(
  { tuning, abilities, disabled, world }: Character,
  gravityDirection: Build['gravityDirection'],
): Build {
  return { tuning, abilities, disabled, gravityDirection, tickRate: world.tickRate };
}

const nameOf = (build: Build): string =>
  JSON.stringify({ ...build, abilities: build.abilities.map(({ name }) => name) });

/** Builds a level's jump graph by playing the real controller, with this tuning and these abilities. */
export function createJumpGraph<A extends Ability = never>(options: JumpGraphOptions<A>): JumpGraph {
  if (typeof options !== 'object' || options === null)
    throw new SurefootError('createJumpGraph needs options with a level.');
  return new LevelGraph(options as JumpGraphOptions<Ability>);
}
