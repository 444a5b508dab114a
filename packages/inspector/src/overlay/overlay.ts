import type { Character, Point, Rect } from '@surefoot/controller';
import { hurtBox, shapesIn, solidBodiesFor } from '@surefoot/controller/tools';
import type { Run } from '../history/run.js';
import type { WhatIf } from '../history/what-if.js';
import { colours, stateColour } from '../panel/colours.js';
import { freshContext, html } from '../panel/dom.js';
import { ArcFinder } from './arc.js';
import { bodyAt, touchingSides } from './gravity.js';
import { PauseBadge } from './pause-badge.js';
import { Pen } from './pen.js';

/** Where the game is drawn, for the overlay to lie over. */
export interface OverlayOptions {
  /** The element that the game's picture fills exactly. */
  readonly canvas: HTMLElement;
  /**
   * The part of the world that it shows now, in world pixels; or undefined to hide the overlay, as under a menu.
   * By default it shows one world pixel to each of the canvas's own, from 0, 0.
   */
  readonly view?: () => Rect | undefined;
}

export const LAYERS = ['Body', 'Hurt box', 'Collision shapes', 'Contacts', 'Trail', 'Jump arc'] as const;
export type Layer = (typeof LAYERS)[number];

const SHAPE_COLOURS = { zone: colours.buffer, solid: '#d8f3ff', oneWay: '#ffe066', hazard: '#ff4d5e' };
const TRAIL_SECONDS = 1.5;
/** How far from the body the collision shapes have faded to nothing, in tiles. */
const NEARBY = 4;

/** Draws what the simulation sees, on a canvas of its own above the game's. */
export class Overlay {
  readonly element = html('canvas', { class: 'overlay', 'aria-hidden': 'true' });
  readonly badge = new PauseBadge();
  readonly layers = new Set<Layer>(LAYERS);
  private arc:
    | { readonly player: Character; readonly finder: ArcFinder; key: readonly unknown[]; points: Point[] }
    | undefined;

  constructor(private readonly options: OverlayOptions) {}

  update(run: Run, whatIf: WhatIf | undefined): void {
    const picture = this.options.canvas.getBoundingClientRect();
    const { left, top, width, height } = picture;
    Object.assign(this.element.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    const { player } = run;
    const view = this.viewFor(run, width, height);
    this.element.hidden = !view || !width || !height;
    this.badge.update(run, this.element.hidden ? undefined : picture);
    if (!view || this.element.hidden) return;
    const pen = new Pen(freshContext(this.element, width, height), view, width, height);
    const on = (layer: Layer): boolean => this.layers.has(layer);
    if (run.detached) this.standIn(pen, run, view);
    else if (on('Collision shapes')) this.shapes(pen, run);

    if (on('Trail')) this.trail(pen, run);
    if (whatIf) {
      pen.path(whatIf.replayed, colours.replayed, 3);
      pen.path(whatIf.recorded, '#ffffff', 1);
      const ghost = whatIf.replayed.find(({ tick }) => tick === run.tick);
      for (const frame of [whatIf.replayed.at(-1)!, ...(ghost ? [ghost] : [])])
        pen.box(bodyAt(frame, frame.gravity, frame.tuning), colours.replayed, 0.25);
    } else if (on('Jump arc')) pen.path(this.arcFor(run), '#ffffff', 1.5, [3, 4]);

    // A game that draws between ticks shows the body a little short of where it is.
    const behind = 1 - (run.loop?.alpha ?? 1);
    const { position, previous, body, contacts } = player;
    const drawn = (box: Rect): Rect => ({
      ...box,
      x: box.x + (previous.x - position.x) * behind,
      y: box.y + (previous.y - position.y) * behind,
    });
    if (on('Body') || run.detached) pen.box(drawn(body), stateColour(player.state), run.detached ? 0.5 : 0.1);
    if (on('Hurt box')) pen.box(drawn(hurtBox(player)), colours.bad, 0);
    if (!on('Contacts')) return;
    for (const side of touchingSides(drawn(body), player.gravityDirection, contacts)) pen.path(side, '#ffe066', 3);
  }

  private viewFor({ detached, player }: Run, width: number, height: number): Rect | undefined {
    const { canvas, view } = this.options;
    if (detached) {
      const down = 14 * player.world.tileSize;
      const across = (down * width) / height;
      return { x: player.position.x - across / 2, y: player.position.y - down * 0.6, width: across, height: down };
    }
    const size = canvas instanceof HTMLCanvasElement ? canvas : { width, height };
    return view ? view() : { x: 0, y: 0, width: size.width, height: size.height };
  }

  /** The game cannot draw a recording of another level, so its collision is drawn in the game's place. */
  private standIn(pen: Pen, { player, game }: Run, view: Rect): void {
    pen.fill([view], colours.back, 1);
    const area = { ...view, width: view.width + 1, height: view.height + 1 };
    for (const { kind, boxes } of shapesIn(player.world, area))
      pen.fill(boxes, SHAPE_COLOURS[kind], kind === 'hazard' ? 0.8 : 0.3);
    for (const entity of game?.entitiesIn(view) ?? []) pen.box(entity, colours.coyote, 0.2);
    for (const other of game?.players ?? []) if (other !== player) pen.box(other.body, stateColour(other.state), 0.2);
  }

  private shapes(pen: Pen, { player }: Run): void {
    const { body, world } = player;
    const middle = { x: body.x + body.width / 2, y: body.y + body.height / 2 };
    const reach = NEARBY * world.tileSize + Math.max(body.width, body.height) / 2;
    // A little more is asked for than is drawn, so that the cut ends get no outline.
    const asked = reach + world.tileSize;
    const area = { x: middle.x - asked, y: middle.y - asked, width: 2 * asked, height: 2 * asked };
    const shapes = [...shapesIn(world, area), { kind: 'solid', boxes: solidBodiesFor(player, area) }];
    for (const [kind, colour] of Object.entries(SHAPE_COLOURS)) {
      const boxes = shapes.flatMap((shape) => (shape.kind === kind ? shape.boxes : []));
      if (boxes.length) pen.outline(boxes, colour);
    }
    pen.fadeAround(middle, reach);
  }

  private trail(pen: Pen, { history, tick, tickRate }: Run): void {
    const length = Math.round(TRAIL_SECONDS * tickRate);
    for (const frame of history.slice(tick - length, tick - 1)) {
      const opacity = Math.min(1, (2 * (length - (tick - frame.tick))) / length);
      pen.dot(frame, stateColour(frame.state), 2, opacity);
    }
  }

  private arcFor(run: Run): Point[] {
    const { player } = run;
    if (this.arc?.player !== player) this.arc = { player, finder: new ArcFinder(player), key: [], points: [] };
    const { arc } = this;
    const key = [run.tick, run.history.revision, run.player.tuning];
    const frame = run.rewindable ? run.frame : run.history.at(run.history.last);
    if (key.some((part, i) => part !== arc.key[i])) arc.points = arc.finder.find(frame.input);
    arc.key = key;
    return arc.points;
  }
}
