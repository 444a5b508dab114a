import type { Frame } from '../history/frame.js';
import type { Run } from '../history/run.js';
import type { WhatIf } from '../history/what-if.js';
import type { JumpVerdict } from '../jumps/explain.js';
import { colours, MONO, stateColour } from '../panel/colours.js';

/** The width of the lanes' names, in px. */
export const GUTTER = 62;

/** What the timeline shows: the columns from tick `start` on, each `column` px wide. */
export interface Scene {
  readonly run: Run;
  readonly width: number;
  readonly height: number;
  readonly start: number;
  readonly column: number;
  readonly hover: number | undefined;
  readonly verdicts: readonly JumpVerdict[];
  readonly whatIf: WhatIf | undefined;
}

const RULER = 15;

/** Paints one scene, lane by lane from the top. */
class Painter {
  private top = RULER;
  private readonly frames: readonly Frame[];

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly scene: Scene,
  ) {
    this.frames = scene.run.history.slice(scene.start, scene.start + Math.ceil((scene.width - GUTTER) / scene.column));
    pen.font = `10px ${MONO}`;
    pen.textBaseline = 'middle';
  }

  paint(): void {
    const { run, height } = this.scene;
    this.ruler();
    this.lane('state', 16, () => this.spans(16, (frame) => frame.state, stateColour, true));
    this.lane('move', 10, () => {
      const direction = ({ input: { moveX = 0, moveY = 0 } }: Frame): string =>
        (moveX < 0 ? '←' : moveX > 0 ? '→' : '') + (moveY < 0 ? '↑' : moveY > 0 ? '↓' : '');
      this.spans(10, direction, () => '#7d88a6', true);
    });
    this.lane('buttons', 10, () => {
      const held = ({ input }: Frame): string =>
        run.anatomy.buttons.filter((name) => (input as Readonly<Record<string, unknown>>)[name]).join('+');
      this.spans(10, held, (names) => (names.startsWith('jump') ? colours.text : '#7d88a6'), true);
    });
    this.lane('grounded', 8, () =>
      this.spans(
        8,
        (frame) => (frame.grounded ? 'yes' : ''),
        () => '#3f9469',
        false,
      ),
    );
    this.lane('coyote', 13, () => this.window(13, 'coyote', 'coyoteTime'));
    this.lane('buffer', 13, () => this.window(13, 'buffer', 'jumpBufferTime'));
    this.lane('signals', 11, () => this.signals());
    this.velocity(height - this.top - 2);
    this.cursors();
  }

  private x(tick: number): number {
    return GUTTER + (tick - this.scene.start) * this.scene.column;
  }

  private box(colour: string, x: number, y: number, width: number, height: number): void {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
  }

  private text(colour: string, text: string, x: number, y: number, align: CanvasTextAlign = 'left'): void {
    this.pen.fillStyle = colour;
    this.pen.textAlign = align;
    this.pen.fillText(text, x, y + 0.5);
  }

  private lane(name: string, height: number, draw: () => void): void {
    this.text(colours.dim, name, GUTTER - 6, this.top + height / 2, 'right');
    this.box('#ffffff08', GUTTER, this.top, this.scene.width, height);
    draw();
    this.top += height + 2;
  }

  private ruler(): void {
    const { start, column, width, height, verdicts } = this.scene;
    const every = [5, 10, 30, 60, 120, 300, 600, 1800].find((ticks) => ticks * column >= 56) ?? 6000;
    for (let tick = Math.ceil(start / every) * every; this.x(tick) < width; tick += every) {
      this.box(colours.line, Math.round(this.x(tick)), 3, 1, height);
      const isUnderCursor = Math.abs(this.x(tick) + 12 - this.x(this.scene.run.tick)) < 34;
      if (!isUnderCursor) this.text(colours.dim, String(tick), this.x(tick) + 4, 7);
    }
    for (const { tick, outcome } of verdicts) {
      if (outcome === 'missed' && tick >= start)
        this.box(`${colours.bad}55`, this.x(tick), RULER, Math.max(2, column), height);
    }
  }

  /** A bar for each run of ticks with the same label. */
  private spans(
    height: number,
    labelOf: (frame: Frame) => string,
    colourOf: (label: string) => string,
    named: boolean,
  ): void {
    const labels = this.frames.map(labelOf);
    for (let from = 0, to = 0; from < labels.length; from = to) {
      const label = labels[from]!;
      while (labels[to] === label) to++;
      if (!label) continue;
      const [left, width] = [this.x(this.frames[from]!.tick), (to - from) * this.scene.column];
      this.box(colourOf(label), left, this.top, Math.max(0.5, width - (this.scene.column >= 2 ? 1 : 0)), height);
      if (named && width > label.length * 6 + 6) this.text(colours.back, label, left + 3, this.top + height / 2);
    }
  }

  private window(height: number, counter: 'coyote' | 'buffer', field: 'coyoteTime' | 'jumpBufferTime'): void {
    const { column, run } = this.scene;
    for (const frame of this.frames) {
      if (frame[counter] < 0) continue;
      const full = Math.round(frame.tuning[field] * run.tickRate);
      const tall = height * Math.min(1, (frame[counter] + 1) / (full + 1));
      // On the ground the coyote counter is always full, which is no news.
      const colour = counter === 'coyote' && frame.grounded ? `${colours.coyote}30` : colours[counter];
      this.box(colour, this.x(frame.tick), this.top + height - tall, column >= 4 ? column - 1 : column, tall);
    }
  }

  private signals(): void {
    const marked = this.frames.filter(({ signals }) => signals.length);
    marked.forEach(({ tick, signals }, i) => {
      const left = this.x(tick);
      const room = (marked[i + 1] ? this.x(marked[i + 1]!.tick) : this.scene.width) - left;
      const { type } = signals[0]!;
      this.box(type === 'died' ? colours.bad : colours.text, left, this.top, 2, 11);
      if (room > type.length * 6 + 8) this.text('#c2c9dc', type, left + 5, this.top + 5);
    });
  }

  private velocity(height: number): void {
    const { pen, frames, top } = this;
    const { width, column, whatIf, start } = this.scene;
    const replayed = whatIf?.replayed.filter(({ tick }) => tick >= start) ?? [];
    const most = [...frames, ...replayed].reduce(
      (speed, { vx, vy }) => Math.max(speed, Math.abs(vx), Math.abs(vy)),
      60,
    );
    const middle = top + height / 2;
    this.box('#ffffff08', GUTTER, top, width, height);
    this.box(colours.line, GUTTER, Math.round(middle), width, 1);
    this.text(colours.good, 'vx', GUTTER - 24, middle - 6, 'right');
    this.text(colours.accent, 'vy', GUTTER - 6, middle - 6, 'right');
    this.text(colours.dim, `±${Math.round(most)}`, GUTTER - 6, middle + 6, 'right');
    const plot = (of: readonly Frame[], axis: 'vx' | 'vy', colour: string): void => {
      pen.beginPath();
      for (const frame of of)
        pen.lineTo(this.x(frame.tick) + column / 2, middle + (frame[axis] / most) * (height / 2 - 2));
      pen.strokeStyle = colour;
      pen.lineWidth = 1.5;
      pen.lineJoin = 'round';
      pen.stroke();
    };
    plot(replayed, 'vy', colours.replayed);
    plot(frames, 'vx', colours.good);
    plot(frames, 'vy', colours.accent);
  }

  private cursors(): void {
    const { run, hover, column, height, width, start } = this.scene;
    const { selection, tick } = run;
    if (selection && selection.to >= start) {
      const left = Math.max(GUTTER, this.x(selection.from + 1));
      this.box(`${colours.accent}30`, left, 0, this.x(selection.to + 1) - left, height);
    }
    if (hover !== undefined) this.box('#ffffff26', this.x(hover), RULER, Math.max(1, column), height);
    if (tick < start || this.x(tick) > width) return;
    const middle = Math.round(this.x(tick) + column / 2);
    const label = String(tick);
    const half = label.length * 3 + 5;
    const centre = Math.min(width - half, middle);
    this.box('#ffffff', middle, 1, 1, height);
    this.box('#ffffff', centre - half, 1, 2 * half, 12);
    this.text(colours.back, label, centre, 7, 'center');
  }
}

export function paintLanes(pen: CanvasRenderingContext2D, scene: Scene): void {
  new Painter(pen, scene).paint();
}
