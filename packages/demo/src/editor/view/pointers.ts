import type { Point } from '@surefoot/controller';
import type { Press } from '../tools/gesture.js';
import type { Hand } from '../tools/hand.js';
import { handleAt } from '../tools/handles.js';
import type { Workbench } from '../tools/workbench.js';
import { KeyCursor } from './key-cursor.js';
import type { Viewport } from './viewport.js';

/** How near a handle a press must be, in CSS pixels. */
export const handleReach = 7;

/** Turns mouse, pen and fingers into gestures of the tool, and into panning and zooming. */
export class Pointers {
  /** It takes the mouse's place until the mouse is pressed or moved. */
  readonly keyCursor: KeyCursor;
  /** While it is set, as by a held Space, a drag pans. */
  private grabs = false;
  private isPanning = false;
  private readonly down = new Map<number, Point>();
  /** Where the mouse is on the canvas, if it is. */
  private hover: PointerEvent | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly bench: Workbench,
    private readonly hand: Hand,
    private readonly viewport: Viewport,
    private readonly onMove: () => void,
  ) {
    this.keyCursor = new KeyCursor(bench, hand, viewport, () => this.follow());
    canvas.addEventListener('pointerdown', (event) => this.onDown(event));
    canvas.addEventListener('pointermove', (event) => this.onPointerMove(event));
    canvas.addEventListener('pointerup', (event) => this.onUp(event));
    canvas.addEventListener('pointercancel', (event) => this.onUp(event));
    canvas.addEventListener('pointerleave', () => this.point(undefined));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
  }

  grab(grabs: boolean): void {
    this.grabs = grabs;
    this.follow();
  }

  /** The world has moved under a pointer that has not. */
  follow(): void {
    this.point(this.hover);
  }

  private placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  private pressOf(event: PointerEvent): Press {
    const reach = (handleReach * (event.pointerType === 'touch' ? 1.5 : 1)) / this.viewport.scale;
    return {
      ...this.viewport.toWorld(this.placeOf(event)),
      reach,
      shift: event.shiftKey,
      alt: event.altKey,
      secondary: event.button === 2,
    };
  }

  private point(event: PointerEvent | undefined): void {
    this.hover = event;
    const press = event && this.pressOf(event);
    this.bench.pointer = this.keyCursor.at ?? press;
    const handle = press && handleAt(this.bench, press);
    const sides =
      handle?.kind === 'edge' && `${['n', '', 's'][handle.down + 1]}${['w', '', 'e'][handle.across + 1]}-resize`;
    const tool = handle ? 'move' : this.bench.choices.tool === 'select' ? 'default' : 'crosshair';
    this.canvas.style.cursor = this.isPanning ? 'grabbing' : this.grabs ? 'grab' : sides || tool;
    this.onMove();
  }

  private onDown(event: PointerEvent): void {
    // First, so that a field that is being typed in applies to what was selected then.
    this.canvas.focus({ preventScroll: true });
    event.preventDefault();
    this.keyCursor.hide();
    this.canvas.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, this.placeOf(event));
    this.isPanning = this.grabs || event.button === 1 || this.down.size > 1;
    // The first of two fingers was not meant to paint.
    if (this.isPanning) this.hand.abandon();
    else this.hand.press(this.pressOf(event));
    this.point(event);
  }

  private onPointerMove(event: PointerEvent): void {
    if (event.movementX || event.movementY) this.keyCursor.hide();
    const [from, to] = [this.down.get(event.pointerId), this.placeOf(event)];
    if (from) this.down.set(event.pointerId, to);
    if (from && this.isPanning) {
      const other = [...this.down.values()].find((place) => place !== to);
      const spread = (place: Point): number =>
        other ? Math.max(1, Math.hypot(place.x - other.x, place.y - other.y)) : 1;
      const middle = other && this.viewport.toWorld({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
      this.viewport.pan((from.x - to.x) / this.down.size, (from.y - to.y) / this.down.size);
      this.viewport.zoomTo((this.viewport.zoom * spread(to)) / spread(from), middle);
    } else if (from) this.hand.move(this.pressOf(event));
    this.point(event);
  }

  private onUp(event: PointerEvent): void {
    this.down.delete(event.pointerId);
    if (event.type === 'pointercancel') this.hand.abandon();
    else this.hand.release();
    this.isPanning &&= this.down.size > 0;
    this.follow();
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const [across, down] = [event.deltaX * pixels, event.deltaY * pixels];
    const about = this.viewport.toWorld(this.placeOf(event));
    // A pinch on a trackpad comes as many small turns with Ctrl, and a notch of a wheel as one large one.
    if (!event.ctrlKey && !event.metaKey)
      this.viewport.pan(event.shiftKey ? across + down : across, event.shiftKey ? 0 : down);
    else if (Math.abs(down) >= 50) this.viewport.stepZoom(down < 0 ? 1 : -1, about);
    else this.viewport.zoomTo(this.viewport.zoom * Math.exp(-down / 100), about);
  }
}
