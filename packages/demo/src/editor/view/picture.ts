import { Atlas, Batch, MapPainter, type Pixels, parseColor } from '@surefoot/babylon/pixels';
import { createWorld, type Entity, type Rect, type World } from '@surefoot/controller';
import type { GameEntity } from '@surefoot/controller/game';
import type { ArtLayer, MapArt } from '@surefoot/levels';
import { frameAt } from '../../art/noise.js';
import { hero } from '../../art/sprites/hero.js';
import { chunkSize } from '../../art/terrain/chunk.js';
import { type Theme, themeNamed } from '../../art/themes.js';
import { atlasSizes } from '../../render/atlas-sizes.js';
import { drawBackdrop } from '../../render/backdrop.js';
import { drawSign, entityLooks } from '../../render/entities.js';
import { drawFluids } from '../../render/fluids.js';
import { Screen } from '../../render/screen.js';
import { drawGravity, drawPlatforms, drawZones } from '../../render/machinery.js';
import { Pen } from '../../render/pen.js';
import { drawScenery } from '../../render/scenery.js';
import { overlap, screenX, screenY, type View, widened } from '../../render/view.js';
import { withoutTerrain } from '../model/problems.js';
import type { Outline } from '../model/sheet.js';
import type { Workbench } from '../tools/workbench.js';
import { LiveCells } from './live-cells.js';
import { slots, TerrainChunks } from './terrain-chunks.js';
import { shared } from './viewport.js';

/** The decoded `art.images` of a level, with undefined for any that is missing. */
export type Images = readonly (Pixels | undefined)[];

/** How long one frame may spend painting terrain, in ms. */
const paintTime = 20;

const restingStates: Readonly<Record<string, string>> = {
  checkpoint: 'raised',
  target: 'standing',
  walker: 'walking',
  chaser: 'walking',
};

/** The level as the game draws it, standing still, at any place and zoom. */
export class Picture {
  readonly canvas = document.createElement('canvas');
  private readonly screen = new Screen(this.canvas);
  private readonly backdrop = new Batch(new Atlas(this.screen.scene, ...atlasSizes.backdrop), 0);
  private readonly terrain = new Batch(
    new Atlas(this.screen.scene, slots.columns * chunkSize, slots.rows * chunkSize),
    2,
  );
  private readonly sprites = new Batch(new Atlas(this.screen.scene, ...atlasSizes.sprites), 3);
  private readonly chunks = new TerrainChunks((picture, { x, y }) => this.terrain.atlas.write(picture, x, y));
  private map: MapPainter | undefined;
  /** Whether the map's own art takes the place of the terrain. */
  hasAllArt = false;
  private live: { outline: Outline; cells: LiveCells; world: World } | undefined;
  private paintedWith: readonly unknown[] = [];

  constructor(private readonly bench: Workbench) {
    bench.level.watch({
      cell: ({ kind }, column, row) => kind !== 'art' && this.live && this.chunks.touch(this.live.cells, column, row),
    });
  }

  show(images: Images): void {
    const { art } = this.bench.level.outline;
    const layers = (): ArtLayer[] => this.artLayers();
    this.map?.dispose();
    const seen: MapArt | undefined = art && {
      ...art,
      get layers() {
        return layers();
      },
    };
    this.map =
      seen && images.some(Boolean) ? new MapPainter(this.screen.scene, seen, images, { back: 1, front: 1 }) : undefined;
    this.hasAllArt = this.map?.art.images.every((_, index) => images[index]) ?? false;
  }

  /** Returns whether the picture is finished. From far away there is only the sky, for an overview to go on. */
  draw(view: View, isNear: boolean): boolean {
    const { bounds, outline } = this.bench.level;
    const theme = themeNamed(outline.settings?.properties?.theme);
    const [width, height] = [Math.round(view.width * view.scale), Math.round(view.height * view.scale)];
    if (this.canvas.width !== width || this.canvas.height !== height) this.screen.resize(width, height);
    const background = parseColor(this.map?.art.background);
    // The backdrop is composed for a camera that rests on the level's floor.
    const resting = { ...view, y: bounds.y + bounds.height - view.height };
    if (background === undefined) drawBackdrop(this.backdrop, theme, resting, bounds, 0);
    const isComplete = !isNear || this.drawLevel(view, theme);
    for (const batch of [this.backdrop, this.map?.back, this.terrain, this.sprites]) batch?.flush();
    const wasReady = this.screen.scene.isReady();
    this.screen.render(background ?? 0x14101f);
    return isComplete && wasReady;
  }

  dispose(): void {
    this.screen.engine.dispose();
    // A page has few contexts, and the browser would take the game's to make room.
    this.canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
  }

  private artLayers(): ArtLayer[] {
    const { level, choices } = this.bench;
    return level.layers.flatMap(({ kind, depth, grid }, index) => {
      const layer = kind === 'art' && !choices.hiddenLayers.has(index) && level.outline.art?.layers[depth];
      // Parallax would move the tiles from under the pointer, and a foreground would hide what is being placed.
      return layer ? [{ ...layer, grid, parallax: { x: 1, y: 1 }, foreground: false }] : [];
    });
  }

  private current(): NonNullable<Picture['live']> {
    const { outline } = this.bench.level;
    if (this.live?.outline === outline) return this.live;
    const atStart = <Box extends Rect>(boxes: readonly Box[] = []): Box[] => boxes.map((box) => ({ ...box, phase: 0 }));
    const boxes = { platforms: atStart(outline.platforms), zones: atStart(outline.zones) };
    this.live = {
      outline,
      cells: new LiveCells(this.bench),
      world: createWorld({ ...withoutTerrain(outline), ...boxes }),
    };
    return this.live;
  }

  private drawLevel(view: View, theme: Theme): boolean {
    const { outline, cells, world } = this.current();
    const pen = new Pen(this.sprites, view);
    const pictured =
      this.map?.art.layers.flatMap(({ sprites = [] }) => sprites).filter(({ tile }) => this.map?.has(tile)) ?? [];
    const [platforms, entities] = (['platform', 'entity'] as const).map(
      (link) => new Set(pictured.map((sprite) => sprite[link])),
    );
    this.map?.draw(view, 0);
    const isComplete = this.hasAllArt || this.drawTerrain(view, cells, theme);
    const { level, choices } = this.bench;
    const shapeAt = (column: number, row: number) => (choices.hiddenLayers.has(0) ? null : level.shapeAt(column, row));
    const fluids = { bounds: level.bounds, tileSize: outline.tileSize, zones: world.zones, shapeAt };
    drawFluids(pen, fluids, 1, 0, { inFront: false, overArt: this.hasAllArt });
    drawGravity(pen, world, 1, 0);
    if (!this.hasAllArt) drawScenery(pen, cells, theme, 0);
    drawZones(pen, world, 1, 0, !this.hasAllArt);
    drawPlatforms(pen, world, 1, 0, ({ id }) => platforms?.has(id - 1) ?? false);
    const near = widened(view, 48 * view.grain);
    outline.entities?.forEach(
      (entity, index) => overlap(entity, near) && !entities?.has(index) && drawEntity(pen, entity),
    );
    pen.sprite(frameAt(hero.idle, 0), { x: outline.spawn.x, y: outline.spawn.y + view.grain });
    drawFluids(pen, fluids, 1, 0, { inFront: true, overArt: this.hasAllArt });
    return isComplete;
  }

  private drawTerrain(view: View, cells: LiveCells, theme: Theme): boolean {
    const { level, choices } = this.bench;
    const paints = [theme, level.layers, choices.hiddenLayers, this.terrain.atlas.generation];
    if (paints.some((paint, index) => paint !== this.paintedWith[index])) this.chunks.touchAll();
    this.paintedWith = paints;
    const until = performance.now() + paintTime;
    const { chunks, isComplete } = this.chunks.update(
      cells,
      theme,
      shared(view, level.bounds),
      () => performance.now() < until,
    );
    for (const { box, place } of chunks) {
      const [left, top] = [screenX(view, box.x), screenY(view, box.y)];
      this.terrain.add(place, [
        left,
        top,
        screenX(view, box.x + box.width) - left,
        0,
        0,
        screenY(view, box.y + box.height) - top,
      ]);
    }
    return isComplete;
  }
}

function drawEntity(pen: Pen, box: Entity): void {
  if (box.type === 'sign') drawSign(pen, box);
  if (!Object.hasOwn(entityLooks, box.type)) return;
  // A look reads only these of an entity, and a real one would need a running game.
  const entity = {
    state: restingStates[box.type] ?? 'idle',
    properties: box.properties ?? {},
    context: {},
  } as GameEntity;
  entityLooks[box.type]?.(pen, { entity, box, seconds: 0, sinceRaised: Infinity });
}
