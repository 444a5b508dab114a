import type { AnyStateMachine, AnyStateNode } from 'xstate';
import type { Shown } from '../actors/shown.js';
import { lineOf } from '../history/run.js';
import { button, html, iconButton, messageOf, region, setAttribute, setIcon, setText } from '../panel/dom.js';
import { Drawing } from './drawing.js';
import { FoldedChart } from './folded.js';
import { type Graph, layOut } from './graph.js';
import { statesOf } from './rules.js';

/** The whole chart is never drawn smaller than it was laid out, since its smallest type is then 11 px. */
const SCALE = { least: 1, fitted: 1.3, most: 4 };
/** A machine with more states has no chance of fitting, so it is laid out only when asked for. */
const MOST_STATES_UNASKED = 12;
/** Kept around an active state, in px. */
const MARGIN = 16;

/** The live chart of the actor on show: whole if that fits, or else folded. */
export class Statechart {
  readonly element = html('div', { class: 'chart-place' });
  private readonly section: HTMLElement;
  private readonly dialog = html('dialog', { 'aria-label': 'The statechart, in the whole window' });
  private readonly body = html('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': 'States' });
  private readonly last = html('span', { class: 'last', title: 'The last transition' });
  private readonly whole = button('Whole', () => (this.wantsWhole = !this.drawing), { title: 'Show every transition' });
  private readonly expand = iconButton('expand', 'Fill the window', () => this.fillWindow(!this.dialog.open));
  private readonly zooms = [
    iconButton('minus', 'Shrink the chart', () => this.zoomBy(0.8)),
    iconButton('plus', 'Enlarge the chart', () => this.zoomBy(1.25)),
  ] as const;
  private shown!: Shown;
  private machine: AnyStateMachine | undefined;
  private folded!: FoldedChart;
  /** Undefined until they are asked for, and empty until they are ready. */
  private graphs: readonly Graph[] | undefined;
  /** Set while the whole chart is on show. */
  private drawing: Drawing | undefined;
  private wantsWhole: boolean | undefined;
  private chosenScale: number | undefined;
  private scale = 1;
  private fitted = '';
  private followed = '';

  constructor(private readonly say: (text: string, problem: boolean) => void) {
    this.section = region('Statechart', [this.last, ...this.zooms, this.whole, this.expand], this.body);
    this.element.append(this.section, this.dialog);
    this.dialog.addEventListener('cancel', () => this.fillWindow(false));
    this.body.addEventListener('pointermove', (event) => {
      const isDrag = event.buttons === 1 && event.pointerType === 'mouse' && event.target !== this.body;
      if (isDrag) this.body.scrollBy(-event.movementX, -event.movementY);
    });
    this.body.addEventListener('keydown', ({ key }) => {
      if (!this.drawing && (key === 'ArrowLeft' || key === 'ArrowRight'))
        this.folded.pickNext(key === 'ArrowLeft' ? -1 : 1);
    });
  }

  update(shown: Shown): void {
    this.shown = shown;
    if (shown.machine !== this.machine) this.turnTo(shown.machine);
    const taken = shown.lastTransitions();
    const moves = taken.filter(({ target }) => target?.length);
    const described = moves.slice(-2).map(({ source, target }) => `${source.key} → ${target![0]!.key}`);
    setText(this.last, described.join(', '));
    this.fit(shown.machine);
    const leaves = shown.leaves();
    const standing = { active: leaves.flatMap(lineOf), taken, guards: shown.guards() };
    if (this.drawing) this.drawing.lights.light(standing);
    else this.folded.update(standing);
    const followed = leaves.map(({ id }) => id).join();
    // The first region is scrolled to last, since it matters most.
    if (followed !== this.followed) for (const leaf of leaves.toReversed()) this.follow(leaf);
    this.followed = followed;
  }

  fillWindow(fills: boolean): void {
    const { dialog, expand } = this;
    if (fills === dialog.open) return;
    const byKeyboard = expand.matches(':focus');
    if (!fills) dialog.close();
    (fills ? dialog : this.element).prepend(this.section);
    if (fills) dialog.showModal();
    if (byKeyboard) expand.focus();
    else if (fills) this.body.focus();
    setIcon(expand, fills ? 'close' : 'expand', fills ? 'Back to the panel' : 'Fill the window');
    this.wantsWhole = this.chosenScale = undefined;
  }

  private zoomBy(factor: number): void {
    this.chosenScale = Math.min(SCALE.most, Math.max(SCALE.least, this.scale * factor));
  }

  private turnTo(machine: AnyStateMachine): void {
    this.machine = machine;
    this.folded = new FoldedChart(machine);
    this.graphs = this.drawing = this.chosenScale = undefined;
    this.fitted = '';
  }

  private async load(machine: AnyStateMachine): Promise<void> {
    this.graphs = [];
    try {
      const graphs = await layOut(machine);
      if (this.machine !== machine) return;
      this.graphs = graphs;
      this.update(this.shown);
    } catch (error) {
      this.say(`The whole chart could not be drawn. ${messageOf(error)}`, true);
    }
  }

  private fit(machine: AnyStateMachine): void {
    const { offsetWidth, offsetHeight } = this.body;
    const wanted = this.wantsWhole ?? (this.dialog.open || undefined);
    const fitted = JSON.stringify([offsetWidth, offsetHeight, this.chosenScale, wanted, this.graphs?.length]);
    if (fitted === this.fitted) return;
    this.fitted = fitted;
    this.followed = '';
    if (!this.graphs && (wanted ?? statesOf(machine.root).length <= MOST_STATES_UNASKED)) void this.load(machine);
    const scaleOf = ({ width, height }: Graph): number =>
      Math.min((offsetWidth - 2) / width, (offsetHeight - 2) / height);
    const best = this.graphs?.toSorted((a, b) => scaleOf(b) - scaleOf(a))[0];
    if (best && (wanted ?? scaleOf(best) >= SCALE.least)) {
      if (this.drawing?.graph !== best) this.drawing = new Drawing(best);
      this.scale = this.chosenScale ?? Math.max(SCALE.least, Math.min(SCALE.fitted, scaleOf(best)));
      const size = { width: `${best.width * this.scale}px`, height: `${best.height * this.scale}px` };
      Object.assign(this.drawing.element.style, size);
    } else this.drawing = undefined;
    const { element } = this.drawing ?? this.folded;
    if (element.parentNode !== this.body) this.body.replaceChildren(element);
    setAttribute(this.whole, 'aria-pressed', !!this.drawing);
    for (const zoom of this.zooms) zoom.hidden = !this.drawing;
    setAttribute(this.zooms[0], 'aria-disabled', this.scale <= SCALE.least);
  }

  /** Scrolls a chart that is too large, by as little as shows an active state. */
  private follow(leaf: AnyStateNode): void {
    const state = (this.drawing ?? this.folded).lights.states.get(leaf)?.getBoundingClientRect();
    const room = this.body.getBoundingClientRect();
    if (!state) return;
    const beyond = (start: number, end: number, from: number, to: number): number =>
      Math.min(start - from - MARGIN, Math.max(0, end - to + MARGIN));
    this.body.scrollBy(
      beyond(state.left, state.right, room.left, room.right),
      beyond(state.top, state.bottom, room.top, room.bottom),
    );
  }
}
