import { grainOf } from '../../art/terrain/survey.js';
import { element } from '../../play/dom.js';
import type { View } from '../../render/view.js';
import { Hand } from '../tools/hand.js';
import type { Workbench } from '../tools/workbench.js';
import { drawCells, drawCursor, drawSurround, drawThings } from './guides.js';
import { Minimap } from './minimap.js';
import { Pencil } from './pencil.js';
import { type Images, Picture } from './picture.js';
import { handleReach, Pointers } from './pointers.js';
import { blankCanvas, Swatches } from './swatches.js';
import { TerrainChunks } from './terrain-chunks.js';
import { Viewport } from './viewport.js';

/** With smaller art pixels than this, in CSS pixels, or more cells in view, the overview takes the art's place. */
const nearLimits = { zoom: 0.3, cells: 60_000 };

/** The level on screen: the game's picture, guides over it, and the minimap. It draws only when something has changed. */
export class Board {
  readonly element: HTMLElement;
  readonly viewport: Viewport;
  readonly hand: Hand;
  readonly pointers: Pointers;
  readonly minimap: Minimap;
  readonly swatches: Swatches;
  /** Called to draw over the level and under the cursor. */
  readonly overlays = new Set<(pencil: Pencil) => void>();
  /** Called on a frame in which the pointer or the view has moved. */
  onMove = (): void => {};
  private readonly picture: Picture;
  private readonly guides = blankCanvas(1, 1);
  private readonly due = { picture: true, guides: true };
  private size: string | undefined;
  private request = 0;

  constructor(private readonly bench: Workbench) {
    const { level } = bench;
    const { canvas } = this.guides;
    this.picture = new Picture(bench);
    this.swatches = new Swatches(() => level.outline);
    this.hand = new Hand(bench);
    this.viewport = new Viewport(
      grainOf({ ...level.outline, cells: [] }),
      () => level.bounds,
      () => {
        this.redraw();
        this.pointers.follow();
      },
    );
    this.pointers = new Pointers(canvas, bench, this.hand, this.viewport, () => void (this.due.guides = true));
    this.minimap = new Minimap(level, this.viewport);
    Object.assign(canvas, { tabIndex: 0, role: 'application', ariaLabel: 'Level' });
    this.element = element('div', 'editor-board', this.picture.canvas, canvas);
    const redraw = (): void => this.redraw();
    this.picture.canvas.addEventListener('webglcontextrestored', () => setTimeout(redraw, 100));
    level.watch({ cell: redraw, outline: redraw, sheet: redraw });
    level.watch({
      // Under a map's own art, painting collision would seem to do nothing.
      cell: ({ kind }) => {
        if (kind === 'collision' && this.picture.hasAllArt && !bench.choices.showsCollision)
          bench.choose({ showsCollision: true });
      },
    });
    bench.onChange(redraw);
    this.frame();
  }

  show(images: Images): void {
    this.swatches.images = images;
    this.picture.show(images);
    this.bench.choose({});
  }

  focus(): void {
    this.guides.canvas.focus({ preventScroll: true });
  }

  redraw(): void {
    this.due.picture = true;
  }

  /** Takes the size that the page gives it. The first time, it looks at the spawn. */
  measure(): boolean {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return false;
    const size = `${width} ${height} ${window.devicePixelRatio}`;
    if (size !== this.size) this.viewport.resize(width, height);
    if (this.size === undefined) this.viewport.frame(this.bench.level.outline.spawn);
    this.size = size;
    return true;
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.picture.dispose();
  }

  private frame(): void {
    this.request = requestAnimationFrame(() => this.frame());
    if (!this.measure() || !(this.due.picture || this.due.guides)) return;
    const { box, scale, grain, zoom } = this.viewport;
    const view: View = { ...box, scale: scale * window.devicePixelRatio, grain, snap: false };
    const cells = (box.width * box.height) / this.bench.level.outline.tileSize ** 2;
    const isNear = zoom >= nearLimits.zoom && cells <= nearLimits.cells && TerrainChunks.covers(box, grain);
    if (this.due.picture) {
      this.minimap.draw();
      this.due.picture = !this.picture.draw(view, isNear);
      this.element.ariaBusy = String(this.due.picture);
    }
    this.due.guides = false;
    this.drawGuides(view, isNear);
    this.onMove();
  }

  private drawGuides(view: View, isNear: boolean): void {
    const { bench, swatches } = this;
    // Setting the size clears it.
    Object.assign(this.guides.canvas, { width: this.picture.canvas.width, height: this.picture.canvas.height });
    const pencil = new Pencil(this.guides, view, window.devicePixelRatio);
    const reach = handleReach / this.viewport.scale;
    if (isNear) drawCells(pencil, bench, swatches);
    else this.minimap.drawOverview(pencil);
    drawSurround(pencil, bench.level.bounds);
    for (const overlay of this.overlays) overlay(pencil);
    drawThings(pencil, bench, isNear, reach);
    if (!this.hand.busy || bench.choices.tool !== 'place') drawCursor(pencil, bench, swatches, reach);
    const { at } = this.pointers.keyCursor;
    if (at) pencil.knob(at, 3, '#9cecff', true);
  }
}
