import { type Character, queryBox, type Rect, type Shape, type World } from '@surefoot/controller';
import { changedPlatforms, type PlatformChange, platformOf, pushablesIn } from '@surefoot/controller/tools';
import { mix } from '../graph/hash.js';
import { downOf } from '../graph/inputs.js';
import { crumblesForGood, moverOf, rangeOf } from '../graph/movers.js';

/** One way in which a world's terrain is not as its level has it. */
export interface Change {
  readonly box: Rect;
  /** Changes with the same name are the same. */
  readonly name: string;
  /** It is a crate that no push moves. */
  readonly jammed?: boolean;
  /** Makes it in a world that is as the level has it. */
  make(world: World): void;
}

export const overlap = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const grown = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export const namesOf = (changes: readonly Change[]): string => changes.map(({ name }) => name).join(' ');

/** In pixels: a slope or a step as low as this does not stop a crate. */
const LOW = 3;

/** The strip just beside a character, on one side along its floor. */
export function beside(character: Character, way: number, width = 1): Rect {
  const { body } = character;
  const down = downOf(character);
  const [along, size, up, tall] =
    down.x === 0 ? (['x', 'width', 'y', 'height'] as const) : (['y', 'height', 'x', 'width'] as const);
  const low = Math.min(LOW, body[tall] - 1);
  return {
    ...body,
    [along]: way > 0 ? body[along] + body[size] : body[along] - width,
    [size]: width,
    [up]: body[up] + (down[up] < 0 ? low : 0),
    [tall]: body[tall] - low,
  };
}

const boxChange = (box: Rect & object): Change => ({
  box: rangeOf(box),
  name: JSON.stringify(box),
  make: (world) => world.addPlatform(box),
});

const byName = (a: Change, b: Change): number => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0);

/** Follows how an area of one world differs from its level: in tiles, shut doors, lost platforms and jammed crates. */
export class Changes {
  private revision = -1;
  private platforms: readonly PlatformChange[] | undefined;
  /** The ids of the platforms that have begun to crumble for good. */
  private fragile: readonly number[] = [];
  private stamp = 0;
  private tiles: readonly Change[] = [];
  private jammed: readonly Character[] = [];
  private list: readonly Change[] = [];

  constructor(
    private readonly world: World,
    /** As the level has it. */
    private readonly pristine: World,
    private readonly area: Rect,
  ) {}

  /** The same list for as long as they stay the same. A character is never in its own way. */
  now(viewer: Character): readonly Change[] {
    const { world } = this;
    const platforms = changedPlatforms(world);
    const crates = pushablesIn(world);
    const stale = platforms !== this.platforms || world.revision !== this.revision;
    if (world.revision !== this.revision) this.tiles = this.changedTiles();
    if (platforms !== this.platforms) {
      this.fragile = platforms.flatMap(({ id, how }) =>
        how === 'changed' && crumblesForGood(platformOf(world, id)!) ? id : [],
      );
    }
    this.platforms = platforms;
    this.revision = world.revision;
    let stamp = 0;
    for (const id of this.fragile) stamp = mix(stamp, Number(platformOf(world, id)!.state === 'gone'));
    for (const crate of crates)
      if (isAtRest(crate)) stamp = (stamp + mix(mix(1, crate.context.x), crate.context.y)) | 0;
    if (stale || stamp !== this.stamp) {
      this.stamp = stamp;
      this.jammed = this.jammedAmong(crates.filter((crate) => isAtRest(crate) && overlap(crate.body, this.area)));
      const boxes = [
        ...platforms.flatMap((each) => this.changeOf(each) ?? []),
        ...this.jammed.map(({ body }) => ({ ...boxChange(body), jammed: true })),
      ];
      const list = [...this.tiles, ...boxes.filter(({ box }) => overlap(box, this.area)).sort(byName)];
      if (namesOf(list) !== namesOf(this.list)) this.list = list;
    }
    if (!this.jammed.includes(viewer)) return this.list;
    return this.list.filter(({ name }) => name !== JSON.stringify(viewer.body));
  }

  private changeOf({ id, zone, how }: PlatformChange): Change | undefined {
    const platform = platformOf(this.world, id);
    if (how === 'added') return zone || moverOf(platform!).length > 0 ? undefined : boxChange(platform!.options);
    if (how !== 'removed' && !(this.fragile.includes(id) && platform!.state === 'gone')) return undefined;
    const box = rangeOf(platformOf(this.pristine, id)!.options);
    return { box, name: `-${id}`, make: (world) => platformOf(world, id)!.remove() };
  }

  /** Those that stand against a wall, or against another that does. No push moves them. */
  private jammedAmong(crates: readonly Character[]): Character[] {
    const sides = crates.map((crate) => [1, -1].map((way) => queryBox(this.world, beside(crate, way))));
    const jammed = new Set<Character>();
    for (let count = -1; count !== jammed.size; ) {
      count = jammed.size;
      for (const [i, crate] of crates.entries()) {
        if (sides[i]!.some(({ solid, characters }) => solid && (characters?.some((each) => jammed.has(each)) ?? true)))
          jammed.add(crate);
      }
    }
    return [...jammed];
  }

  private changedTiles(): Change[] {
    const { world, pristine, area } = this;
    const { bounds, tileSize } = pristine;
    // A world of many rooms counts its cells from the pixel 0,0.
    const origin = pristine.level ? bounds : { x: 0, y: 0 };
    const span = (axis: 'x' | 'y', size: 'width' | 'height'): [number, number] => [
      Math.floor((Math.max(area[axis], bounds[axis]) - origin[axis]) / tileSize),
      Math.ceil((Math.min(area[axis] + area[size], bounds[axis] + bounds[size]) - origin[axis]) / tileSize),
    ];
    const [[left, right], [top, bottom]] = [span('x', 'width'), span('y', 'height')];
    const texts = new Map<Shape | null, string>();
    const textOf = (shape: Shape | null): string =>
      texts.get(shape) ?? texts.set(shape, JSON.stringify(shape)).get(shape)!;
    const changes: Change[] = [];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const [shape, first] = [world.shapeAt(column, row), pristine.shapeAt(column, row)];
        if (shape === first || textOf(shape) === textOf(first)) continue;
        changes.push({
          box: { x: origin.x + column * tileSize, y: origin.y + row * tileSize, width: tileSize, height: tileSize },
          name: `${column},${row}=${textOf(shape)}`,
          make: (copy) => copy.setTile(column, row, shape),
        });
      }
    }
    return changes;
  }
}

/** It stands still, on nothing that travels. */
function isAtRest(crate: Character): boolean {
  const { grounded, vx, platform } = crate.context;
  if (!grounded || vx !== 0) return false;
  const { position, previous } = crate;
  const ride = platform === 0 ? undefined : platformOf(crate.world, platform);
  return position.x === previous.x && position.y === previous.y && !(ride && moverOf(ride).length > 0);
}
