import type { Frame } from '../history/frame.js';
import type { Run } from '../history/run.js';
import type { WhatIf } from '../history/what-if.js';
import type { JumpVerdict } from '../jumps/explain.js';
import { freshContext, html, iconButton, region, setAttribute, setText, short } from '../panel/dom.js';
import { GUTTER, paintLanes } from './lanes.js';
import { Transport } from './transport.js';

/** The widest column, in px. The narrowest shows the whole history. */
const WIDEST = 24;
/** Kept between the cursor and the edges, in px. */
const MARGIN = 24;

function describe(frame: Frame): string {
  const window = (name: string, left: number): string => (left < 0 ? '' : `${name} ${left}`);
  const parts = [
    `tick ${frame.tick}`,
    frame.states.map(({ key }) => key).join('+'),
    `v ${short(frame.vx, 0)}, ${short(frame.vy, 0)}`,
    window('coyote', frame.coyote),
    window('buffer', frame.buffer),
    frame.signals.map(({ type }) => type).join(', '),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** One column a tick, with the controls of time. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly canvas = html('canvas', { role: 'slider', tabindex: 0, 'aria-label': 'Tick', 'data-keys': '' });
  private readonly readout = html('span', { class: 'readout' });
  private readonly transport: Transport;
  private column = 4;
  private start = 0;
  private width = 0;
  /** The cursor's tick when the view last followed it. */
  private followed = Number.NaN;
  private pointer: number | undefined;
  private drag: { readonly from: number; readonly selects: boolean } | undefined;
  private painted = '';
  private paintedWhatIf: WhatIf | undefined;
  private lastTime = performance.now();

  constructor(private readonly run: Run) {
    const { canvas } = this;
    this.transport = new Transport(run);
    const zooms = [
      iconButton('minus', 'Zoom out', () => this.zoom(0.5)),
      iconButton('plus', 'Zoom in', () => this.zoom(2)),
    ];
    const footer = html('footer', {}, this.readout, this.transport.chips);
    this.element = region('Timeline', [...this.transport.controls, ...zooms], canvas, footer);
    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || event.offsetX < GUTTER) return;
      canvas.setPointerCapture(event.pointerId);
      this.drag = { from: this.tickAt(event.offsetX), selects: event.shiftKey };
      this.onPointer(event);
    });
    canvas.addEventListener('pointermove', (event) => this.onPointer(event));
    canvas.addEventListener('lostpointercapture', () => (this.drag = undefined));
    canvas.addEventListener('pointerleave', () => (this.pointer = undefined));
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
    canvas.addEventListener('keydown', (event) => this.onKey(event));
  }

  update(verdicts: readonly JumpVerdict[], whatIf: WhatIf | undefined): void {
    const { run, canvas } = this;
    const now = performance.now();
    run.advance((Math.min(100, now - this.lastTime) / 1000) * this.transport.rate);
    this.lastTime = now;
    const { clientWidth: width, clientHeight: height } = canvas;
    this.follow(width);
    const { start, column, pointer } = this;
    const hover = pointer === undefined || pointer < GUTTER ? undefined : this.tickAt(pointer);
    const scene = { width, height, start, column, hover };
    const painted = JSON.stringify([scene, run.tick, run.selection, run.history.revision, devicePixelRatio]);
    if (width && (painted !== this.painted || whatIf !== this.paintedWhatIf)) {
      paintLanes(freshContext(canvas, width, height), { ...scene, run, verdicts, whatIf });
    }
    this.painted = painted;
    this.paintedWhatIf = whatIf;

    const prefix = run.stoppedBy ? `Paused on ${run.stoppedBy} · ` : run.rewindable ? '' : 'Watching only · ';
    setText(this.readout, prefix + describe(run.history.at(hover ?? run.tick)));
    setAttribute(canvas, 'aria-valuemin', run.history.first);
    setAttribute(canvas, 'aria-valuemax', run.history.last);
    setAttribute(canvas, 'aria-valuenow', run.tick);
    if (run.paused) setAttribute(canvas, 'aria-valuetext', describe(run.frame));
    else canvas.removeAttribute('aria-valuetext');
    this.transport.update();
  }

  private tickAt(x: number): number {
    const { first, last } = this.run.history;
    return Math.max(first, Math.min(last, this.start + Math.floor((x - GUTTER) / this.column)));
  }

  /** Keeps the cursor in view when it moves, and the view within the history. */
  private follow(width: number): void {
    const { tick, history, paused, replaying } = this.run;
    const shown = Math.max(1, Math.floor((width - GUTTER) / this.column));
    const margin = Math.min(shown >> 2, Math.ceil(MARGIN / this.column));
    if (tick !== this.followed || width !== this.width) {
      const isOutside = tick < this.start || tick >= this.start + shown;
      const leapt = paused && !replaying && !this.drag && Math.abs(tick - this.followed) > 1;
      if (isOutside && leapt) this.start = tick - (shown >> 1);
      else if (!this.drag || isOutside) this.start = Math.min(tick, Math.max(this.start, tick + margin - shown));
    }
    this.followed = tick;
    this.width = width;
    this.start = Math.max(
      history.first,
      Math.min(this.start, history.last + Math.max(margin, paused ? shown >> 1 : 0) - shown),
    );
  }

  /** Zooms about a place on the canvas, by default the cursor's. */
  private zoom(factor: number, x: number = GUTTER + (this.run.tick - this.start) * this.column): void {
    const { first, last } = this.run.history;
    const narrowest = Math.min(1, (this.canvas.clientWidth - GUTTER - MARGIN) / (last - first + 1));
    const anchor = this.start + (x - GUTTER) / this.column;
    this.column = Math.max(narrowest, Math.min(WIDEST, this.column * factor));
    this.start = Math.round(anchor - (x - GUTTER) / this.column);
  }

  private select(one: number, other: number): void {
    const from = Math.max(this.run.history.first, Math.min(one, other) - 1);
    const to = Math.max(one, other);
    this.run.selection = to > from ? { from, to } : undefined;
  }

  private onPointer(event: PointerEvent): void {
    this.pointer = event.offsetX;
    if (!this.drag) return;
    const tick = this.tickAt(event.offsetX);
    if (this.drag.selects) this.select(this.drag.from, tick);
    this.run.seek(tick);
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
    if (Math.abs(sideways) >= Math.abs(event.deltaY)) this.start += Math.round(sideways / this.column);
    else this.zoom(2 ** (-event.deltaY / 300), Math.max(GUTTER, event.offsetX));
  }

  private onKey(event: KeyboardEvent): void {
    const { run } = this;
    const { tick, history, selection, tickRate } = run;
    const keys: Readonly<Record<string, () => void>> = {
      ArrowLeft: () => run.seek(tick - (event.shiftKey ? 10 : 1)),
      ArrowRight: () => (event.shiftKey ? run.seek(tick + 10) : run.stepForward()),
      PageUp: () => run.seek(tick - tickRate),
      PageDown: () => run.seek(tick + tickRate),
      Home: () => run.seek(history.first),
      End: () => run.seek(history.last),
      ' ': () => this.transport.togglePause(),
      '+': () => this.zoom(2),
      '=': () => this.zoom(2),
      '-': () => this.zoom(0.5),
      i: () => this.select(tick, Math.max(tick, selection?.to ?? history.last)),
      o: () => this.select(Math.min(tick, (selection?.from ?? history.first) + 1), tick),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]!();
  }
}
