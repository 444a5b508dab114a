import { limits, type Rect } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import type { ArtLayer, ArtSprite, ArtTile, MapArt } from '../document.js';
import { drawnBox } from './geometry.js';
import { wordsOf } from './roles/vocabulary.js';
import { type Cell, type Picture, type SourceLayer, type SourceMap, tileOf } from './source-map.js';
import type { Owner, Things } from './things.js';

/** Renumbers tiles to those that a level shows. */
class Palette {
  readonly images: MapArt['images'][number][] = [];
  readonly tiles: ArtTile[] = [];
  private readonly imageIds = new Map<string, number>();
  private readonly ids: number[] = [];

  constructor(private readonly map: SourceMap) {}

  /** 0 for a tile with no picture. */
  cell(cell: Cell): Cell {
    const id = (this.ids[cell >> 3] ??= this.add(cell));
    return id && 8 * id + (cell & 7);
  }

  private piece({ path, transparent, x, y, width, height }: Picture): Rect & { image: number } {
    const key = `${transparent} ${path}`;
    if (!this.imageIds.has(key)) this.imageIds.set(key, this.images.push(compact({ path, transparent })) - 1);
    return { image: this.imageIds.get(key) as number, x, y, width, height };
  }

  private add(cell: Cell): number {
    const { picture, drawn, frames } = tileOf(this.map.tiles, cell);
    if (!picture) return 0;
    const rect = this.piece(picture);
    const { x, y, width, height } = drawn;
    return this.tiles.push({
      ...rect,
      ...(frames?.length && { frames: frames.map((frame) => ({ ...this.piece(frame), duration: frame.duration })) }),
      ...((x || y) && { offset: { x, y } }),
      ...((width !== rect.width || height !== rect.height) && { size: { width, height } }),
    });
  }
}

/** The spawn's picture is left out, since the game draws its own player. */
function isSpawn(owner: Owner | undefined): boolean {
  return owner !== undefined && owner.entity === undefined && owner.platform === undefined;
}

/** The layer as a grid, unless its tiles stack, miss their cells or are too sparse for one. */
function gridOf(
  layer: SourceLayer,
  palette: Palette,
  owners: ReadonlyMap<number, Owner> | undefined,
): ArtLayer['grid'] {
  const { placements, cellWidth, cellHeight, offset } = layer;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  let fits = !layer.opacities;
  placements.forEach((x, y) => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
    if (x % cellWidth || y % cellHeight) fits = false;
  });
  const [columns, rows] = [(right - left) / cellWidth + 1, (bottom - top) / cellHeight + 1];
  if (!fits || !placements.count || columns * rows > Math.min(limits.cells, 65_536 + 64 * placements.count))
    return undefined;
  const cells = Array<number>(columns * rows).fill(0);
  placements.forEach((x, y, cell, placement) => {
    const index = ((y - top) / cellHeight) * columns + (x - left) / cellWidth;
    if (cells[index]) fits = false;
    if (!owners?.has(placement)) cells[index] = palette.cell(cell);
  });
  return fits ? { x: left + offset.x, y: top + offset.y, cellWidth, cellHeight, columns, rows, cells } : undefined;
}

function layerOf(map: SourceMap, layer: SourceLayer, things: Things, palette: Palette): ArtLayer | undefined {
  const { offset, parallax, repeat } = layer;
  const owners = things.tileOwners.get(layer);
  const { scale = 1 } = layer;
  const grid = scale === 1 ? gridOf(layer, palette, owners) : undefined;
  const sprites: ArtSprite[] = [];
  const middle = map.parallaxOrigin;
  const shrunk = ({ x, y, width, height }: Rect): Rect => ({
    x: middle.x + (x - middle.x) * scale,
    y: middle.y + (y - middle.y) * scale,
    width: width * scale,
    height: height * scale,
  });
  const add = (cell: Cell, whole: Omit<ArtSprite, 'tile'>, owner: Owner | undefined) => {
    const box = scale === 1 ? whole : { ...whole, ...shrunk(whole) };
    const tile = isSpawn(owner) ? 0 : palette.cell(cell);
    if (!tile) return;
    const { shift = { x: 0, y: 0 }, ...pictured } = owner ?? {};
    const opacity = box.opacity === 1 ? undefined : box.opacity;
    sprites.push(compact({ ...box, x: box.x + shift.x, y: box.y + shift.y, tile, opacity, ...pictured }));
  };
  if (!grid || owners) {
    layer.placements.forEach((x, y, cell, index) => {
      if (grid && !owners?.has(index)) return;
      const box = drawnBox(map.tiles, cell, layer);
      add(
        cell,
        { ...box, x: box.x + x + offset.x, y: box.y + y + offset.y, opacity: layer.opacities?.[index] },
        owners?.get(index),
      );
    });
  }
  for (const object of layer.byHeight ? layer.objects.toSorted((a, b) => a.anchor.y - b.anchor.y) : layer.objects) {
    const { x, y, width, height, rotation, opacity, cell } = object;
    if (!cell || opacity <= 0) continue;
    for (const { cell: piece, ...box } of object.pieces ?? [{ cell, x, y, width, height }])
      add(piece, { ...box, rotation: rotation || undefined, opacity }, things.objectOwners.get(object));
  }
  if (!grid && !sprites.length) return undefined;
  return compact({
    name: layer.name,
    opacity: layer.opacity === 1 ? undefined : layer.opacity,
    tint: layer.tint,
    parallax: parallax.x === 1 && parallax.y === 1 ? undefined : parallax,
    repeat: repeat?.x || repeat?.y ? repeat : undefined,
    grid,
    sprites: unlessEmpty(sprites),
  });
}

const frontWords = new Set(['foreground', 'front', 'fg', 'overlay']);

/**
 * The layers in front of the player. A `foreground` property decides. Without one, they are the first layer that has
 * such a name and lies over the spawn's layer, and all those over it.
 */
function foregroundOf(map: SourceMap, things: Things): Set<SourceLayer> {
  const spawnAt = map.layers.findIndex(({ objects }) => objects.some((it) => isSpawn(things.objectOwners.get(it))));
  const front = new Set<SourceLayer>();
  for (const [index, layer] of map.layers.entries()) {
    const labels = [layer, ...layer.groups];
    const said = labels.map(({ properties }) => properties.foreground).find((value) => typeof value === 'boolean');
    const named = index > spawnAt && labels.some(({ name }) => wordsOf(name).some((word) => frontWords.has(word)));
    if (said ?? (named || front.size > 0)) front.add(layer);
  }
  return front;
}

/** The map's visible layers, ready to draw; undefined when it has no pictures. */
export function artOf(map: SourceMap, things: Things): MapArt | undefined {
  const palette = new Palette(map);
  const front = foregroundOf(map, things);
  const layers = map.layers
    .filter(({ kind, opacity }) => kind !== 'values' && opacity > 0)
    .flatMap((layer) => {
      const art = layerOf(map, layer, things, palette);
      return art ? [{ ...art, ...(front.has(layer) && { foreground: true }) }] : [];
    });
  const { images, tiles } = palette;
  return images.length
    ? compact({ images, tiles, layers, background: map.background, parallaxOrigin: map.parallaxOrigin })
    : undefined;
}
