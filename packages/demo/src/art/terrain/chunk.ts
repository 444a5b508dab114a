import { Bitmap, type Color, ink, mix, shade } from '../bitmap.js';
import { hash, pick, wander, wrap } from '../noise.js';
import { ice, ladderColor, lava, plankColor } from '../sprites/fixtures.js';
import { red, steel, wood } from '../sprites/things.js';
import type { Theme } from '../themes.js';
import { paintSpikes, spikesOf } from './spikes.js';
import { stonePattern } from './stones.js';
import { type Cells, Material, type Survey, survey } from './survey.js';

/** The side of a chunk in art pixels. */
export const chunkSize = 96;
/** How far outside a chunk the terrain can change its look, in art pixels. */
export const chunkMargin = 40;

/** Paints one square of terrain. Every pixel depends only on the world around it, so neighbours join up. */
class ChunkPainter {
  readonly picture = new Bitmap(chunkSize, chunkSize);
  private readonly found: Survey;
  private readonly stoneAt: ReturnType<typeof stonePattern>;

  constructor(
    private readonly cells: Cells,
    private readonly theme: Theme,
    private readonly left: number,
    private readonly top: number,
  ) {
    const withoutSpikes: Cells = {
      tileSize: cells.tileSize,
      grain: cells.grain,
      backgroundAt: (column, row) => cells.backgroundAt(column, row),
      shapeAt(column, row) {
        const shape = cells.shapeAt(column, row);
        return shape && spikesOf(shape) ? null : shape;
      },
    };
    this.found = survey(withoutSpikes, left - chunkMargin, top - chunkMargin, chunkSize + 2 * chunkMargin);
    this.stoneAt = stonePattern(theme.stone);
  }

  paint(): Bitmap {
    this.eachPixel((x, y, at) => this.wall(x, y, at));
    this.eachCell((column, row, x, y, size) => {
      if (this.cells.backgroundAt(column, row) === '|') this.post(x, y, size);
    });
    this.growPlants();
    this.eachPixel((x, y, at) => this.matter(x, y, at));
    this.eachCell((column, row, x, y, size) => {
      const shape = this.cells.shapeAt(column, row);
      const spikes = shape && spikesOf(shape);
      if (spikes) this.picture.stamp(paintSpikes(spikes, size), x, y);
      if (shape?.tag === 'ladder')
        this.picture.paint(x, y, size, size, (u, v) => ladderColor(u, this.top + y + v, size));
    });
    return this.picture;
  }

  private indexOf(x: number, y: number): number {
    return (y + chunkMargin) * this.found.size + x + chunkMargin;
  }

  /** `colorAt` gets the pixel's place in the level, and its index in the survey. */
  private eachPixel(colorAt: (x: number, y: number, at: number) => Color | undefined): void {
    this.picture.paint(0, 0, chunkSize, chunkSize, (x, y) => colorAt(this.left + x, this.top + y, this.indexOf(x, y)));
  }

  /** `visit` gets each cell, with its corner in the chunk and its side. */
  private eachCell(visit: (column: number, row: number, x: number, y: number, size: number) => void): void {
    const side = this.cells.tileSize / this.cells.grain;
    for (let row = Math.floor(this.top / side) - 1; row * side < this.top + chunkSize; row++) {
      for (let column = Math.floor(this.left / side) - 1; column * side < this.left + chunkSize; column++) {
        visit(column, row, Math.round(column * side) - this.left, Math.round(row * side) - this.top, Math.ceil(side));
      }
    }
  }

  private wall(x: number, y: number, at: number): Color | undefined {
    const { wall, material, size } = this.found;
    if (!wall[at]) return undefined;
    const atEdge = !wall[at - 1] || !wall[at + 1] || !wall[at - size] || !wall[at + size];
    const shadowed = material[at - 4 * size] === Material.ground || material[at - 3] === Material.ground;
    const { light, chance } = this.stoneAt(x + 40, y + 60);
    if (atEdge || light === -2) return shade(this.theme.wall, 0);
    return shade(this.theme.wall, 1 + Number(light === 1 || chance < 0.15) - Number(shadowed));
  }

  private post(x: number, y: number, size: number): void {
    const colors = [0, 2, 1, 0].map((tone) => mix(shade(wood, tone), shade(this.theme.wall, 1), 0.3));
    this.picture.paint(x + Math.floor(size / 2) - 2, y, 4, size, (u) => colors[u]);
  }

  private matter(x: number, y: number, at: number): Color | undefined {
    const { material, depth, size } = this.found;
    const kind = material[at];
    if (kind === Material.air) return undefined;
    const below = depth[at] as number;
    const isBottom = material[at + size] !== kind;
    const isSide = material[at - 1] !== kind || material[at + 1] !== kind;
    const atEdge = below === 0 || isBottom || isSide;
    switch (kind) {
      case Material.ground:
        return this.isCorner(at) ? undefined : this.ground(x, y, at, atEdge);
      case Material.plank:
        return isSide ? ink : plankColor(x, below, isBottom);
      case Material.ice:
        return shade(
          ice,
          atEdge ? 0 : below < 3 || wrap(x + y, 23) < 2 ? 3 : below < 11 || wrap(x + y, 23) < 6 ? 2 : 1,
        );
      case Material.spring:
        return atEdge || below === 4 ? ink : below < 4 ? shade(red, 4 - below) : this.coil(x, below);
      case Material.machine:
        return atEdge ? ink : shade(steel, Math.hypot(wrap(x, 8) - 3.5, wrap(below, 16) - 9.5) < 2.6 ? 2 : 0);
      default:
        return shade(lava, below === 0 ? 3 : below < 3 ? 2 : hash(x >> 2, y >> 1) < 0.08 ? 0 : 1);
    }
  }

  private coil(x: number, below: number): Color {
    const side = this.cells.tileSize / this.cells.grain;
    const onWire = below % 2 === 1 && Math.abs(wrap(x + 0.5, side) / side - 0.5) < 0.3;
    return shade(steel, onWire ? 3 : 0);
  }

  /** Whether this is the very tip of a square corner, which looks better left off. */
  private isCorner(at: number): boolean {
    const { material, size } = this.found;
    for (let side = -1; side <= 1; side += 2) {
      for (let up = -size; up <= size; up += 2 * size) {
        if (material[at + side] || material[at + up]) continue;
        if (!material[at + side - up] && !material[at + up - side] && material[at - side] && material[at - up])
          return true;
      }
    }
    return false;
  }

  private ground(x: number, y: number, at: number, atEdge: boolean): Color {
    const { rock, turf } = this.theme;
    const { depth, inside, material, size } = this.found;
    const below = depth[at] as number;
    const turfDepth =
      below < 10 && material[at - (below + 1) * size] === Material.air ? 4 + Math.round(wander(x, 3, 1) * 3) : -9;
    if (below < turfDepth) return shade(turf, atEdge ? 0 : below === 1 ? 3 : below < turfDepth - 1 ? 2 : 1);
    if (atEdge) return shade(rock, 0);
    if (below === turfDepth) return shade(rock, 1);

    // Whole stones darken with the depth of their middles, so the fade follows the joints.
    const { light, toX, toY, chance } = this.stoneAt(x, y);
    const buried = (inside[at + toY * size + toX] as number) + chance * 9;
    if (buried > 24) return shade(rock, chance > 0.86 && light >= 0 ? 2 : 1);
    const face = buried < 13 ? 5 : buried < 19 ? 4 : 3;
    return shade(rock, Math.max(1, face + light - Number(below === turfDepth + 1)));
  }

  /** Blades and flowers on top of the ground, and creepers under it. */
  private growPlants(): void {
    const { material, size } = this.found;
    const { turf, flowers } = this.theme;
    for (let y = -14; y < chunkSize + 8; y++) {
      for (let x = -2; x < chunkSize + 2; x++) {
        const at = this.indexOf(x, y);
        if (material[at] !== Material.ground || !material[at - 2] || !material[at + 2]) continue;
        const chance = hash(this.left + x, this.top + y, 5);
        if (!material[at - size] && chance < 0.025) {
          const inks = { p: pick(flowers, chance / 0.025), y: 0xffb830, s: shade(turf, 1) };
          this.picture.text(['.p.', 'pyp', '.p.', '.s.', '.s.'], inks, x - 1, y - 5);
        } else if (!material[at - size] && chance < 0.16) {
          const blades = pick(
            [
              ['', '', '.2.'],
              ['', '2..', '1.2'],
              ['.2.', '.1.', '212'],
              ['', '.2.', '.1.'],
            ],
            (chance * 100) % 1,
          );
          this.picture.text(blades, { 1: shade(turf, 1), 2: shade(turf, 2) }, x - 1, y - 3);
        } else if (!material[at + size] && chance < 0.07) {
          this.picture.paint(x, y + 1, 2, 3 + Math.floor(chance * 140), (u, v) =>
            u === 0 ? shade(turf, 0) : v % 3 === 1 ? shade(turf, 1) : undefined,
          );
        }
      }
    }
  }
}

/** The terrain of one chunk, counted from the level's origin, painted from the collision masks. */
export function paintChunk(cells: Cells, theme: Theme, chunkX: number, chunkY: number): Bitmap {
  return new ChunkPainter(cells, theme, chunkX * chunkSize, chunkY * chunkSize).paint();
}
