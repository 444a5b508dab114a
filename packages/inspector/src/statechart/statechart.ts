import type { AnyStateMachine, AnyStateNode } from 'xstate';
import type { Shown } from '../actors/shown.js';
import { lineOf } from '../history/run.js';
import { html, iconButton, messageOf, region, setIcon, setText } from '../panel/dom.js';
import { Drawing } from './drawing.js';
import { type Graph, layOut } from './graph.js';

/** A chart opens whole, unless that takes a smaller scale than this: then it has a readable one, and scrolls. */
const LEAST_FIT = 0.45;
const READABLE = 0.72;
const MOST_FIT = 1.3;

/** The live chart of the actor on show. */
export class Statechart {
  readonly element: HTMLElement;
  private readonly body = html('div', { class: 'scroll', tabindex: 0 });
  private readonly last = html('span', { class: 'last', title: 'The last transition' });
  private shown: Shown | undefined;
  private machine: AnyStateMachine | undefined;
  private graphs: readonly Graph[] = [];
  private drawing: Drawing | undefined;
  private zoom = 1;
  private fitted = '';
  private followed: AnyStateNode | undefined;

  constructor() {
    const expand = iconButton('expand', 'Fill the window', () => {
      const expanded = this.element.classList.toggle('expanded');
      setIcon(expand, expanded ? 'close' : 'expand', expanded ? 'Back to the panel' : 'Fill the window');
    });
    const zoomBy = (factor: number) => (): void => void (this.zoom = Math.min(4, Math.max(0.25, this.zoom * factor)));
    const zooms = [
      iconButton('minus', 'Shrink the chart', zoomBy(0.8)),
      iconButton('plus', 'Enlarge the chart', zoomBy(1.25)),
    ];
    this.element = region('Statechart', [this.last, ...zooms, expand], this.body);
    this.body.addEventListener('pointermove', (event) => {
      const isDrag = event.buttons === 1 && event.pointerType === 'mouse' && event.target !== this.body;
      if (isDrag) this.body.scrollBy(-event.movementX, -event.movementY);
    });
  }

  update(shown: Shown): void {
    this.shown = shown;
    if (shown.machine !== this.machine) void this.load(shown.machine);
    const taken = shown.lastTransitions();
    const moves = taken.filter(({ target }) => target?.length);
    const described = moves.slice(-2).map(({ source, target }) => `${source.key} → ${target![0]!.key}`);
    setText(this.last, described.join(', '));
    const leaves = shown.leaves();
    if (!this.graphs.length) return;
    this.fit();
    this.drawing!.light(leaves.flatMap(lineOf), taken, shown.guards());
    if (this.followed !== leaves[0]) this.follow(leaves[0]!);
  }

  private async load(machine: AnyStateMachine): Promise<void> {
    this.machine = machine;
    this.graphs = [];
    this.fitted = '';
    this.body.replaceChildren(html('p', { class: 'empty' }, 'Laying out the chart…'));
    try {
      const graphs = await layOut(machine);
      if (this.machine !== machine) return;
      this.graphs = graphs;
      this.update(this.shown!);
    } catch (error) {
      this.body.replaceChildren(html('p', { class: 'empty' }, `The chart could not be drawn: ${messageOf(error)}`));
    }
  }

  private fit(): void {
    const { offsetWidth, offsetHeight } = this.body;
    const fitted = `${offsetWidth} ${offsetHeight} ${this.zoom}`;
    if (fitted === this.fitted) return;
    this.fitted = fitted;
    const scaleOf = ({ width, height }: Graph): number =>
      Math.min((offsetWidth - 2) / width, (offsetHeight - 2) / height);
    const best = this.graphs.reduce((a, b) => (scaleOf(b) > scaleOf(a) ? b : a));
    if (this.drawing?.graph !== best || !this.drawing.element.isConnected) {
      this.drawing = new Drawing(best);
      this.body.replaceChildren(this.drawing.element);
    }
    const whole = scaleOf(best);
    const scale = (whole < LEAST_FIT ? READABLE : Math.min(MOST_FIT, whole)) * this.zoom;
    Object.assign(this.drawing.element.style, { width: `${best.width * scale}px`, height: `${best.height * scale}px` });
    this.followed = undefined;
  }

  /** Scrolls a chart that is too large so that the active state shows. */
  private follow(leaf: AnyStateNode): void {
    this.followed = leaf;
    const state = this.drawing!.states.get(leaf)?.getBoundingClientRect();
    const room = this.body.getBoundingClientRect();
    if (!state) return;
    const beyond = (start: number, end: number, from: number, to: number): number =>
      start < from || end > to - 12 ? (start + end - from - to) / 2 : 0;
    this.body.scrollBy(
      beyond(state.left, state.right, room.left, room.right),
      beyond(state.top, state.bottom, room.top, room.bottom),
    );
  }
}
