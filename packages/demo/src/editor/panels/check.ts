import type { Rect } from '@surefoot/controller';
import { type LevelDocument, roomMapOf } from '@surefoot/levels';
import { demoAbilities } from '../../import/abilities.js';
import { element } from '../../play/dom.js';
import type { Driver } from '../../play/session.js';
import { middleOf, overlap, widened } from '../../render/view.js';
import { button } from '../../shell/menu/widgets.js';
import { adviceFor, nameOf, noProof } from '../../solve/advice.js';
import { type Check, type Checked, checkLevel, driverFor, reachRects, summary } from '../../solve/check.js';
import { progressMeter } from '../../solve/progress.js';
import type { Workbench } from '../tools/workbench.js';
import type { Board } from '../view/board.js';
import type { Pencil } from '../view/pencil.js';
import { section } from './part.js';

/** Runs the solver on the level, and shows its answer beside and over it until the level changes. */
export class CheckPanel {
  readonly element = element('div', 'editor-slot');
  private running: Check | undefined;
  private found: { checked: Checked; reach: readonly Rect[] } | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly board: Board,
    private readonly desk: { watch(level: LevelDocument, driver: Driver): void; onClear(): void },
  ) {
    board.overlays.add((pencil) => this.draw(pencil));
    bench.level.watch({ settled: () => this.clear() });
  }

  async run(): Promise<void> {
    this.clear();
    this.bench.choose({ side: 'right' });
    const level = this.bench.level.toDocument();
    const meter = progressMeter();
    const check = checkLevel(level, demoAbilities(level), meter.show);
    this.running = check;
    this.show(
      'status',
      'Looking for a way…',
      ...meter.parts,
      button('Cancel', () => this.clear()),
    );
    try {
      const checked = await check.result;
      if (checked) this.report(level, checked);
    } catch (error) {
      this.show('alert', (error as Error).message);
    }
  }

  clear(): void {
    this.running?.cancel();
    this.running = this.found = undefined;
    this.element.replaceChildren();
    this.desk.onClear();
    this.board.redraw();
  }

  private show(role: string, text: string, ...more: (HTMLElement | undefined)[]): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(section('Check', Object.assign(element('p', '', text), { role }), ...more).element);
    if (hadFocus) this.element.querySelector('button')?.focus();
    this.element.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }

  private report(level: LevelDocument, checked: Checked): void {
    const goal = checked.findings.find(({ type, reached }) => type === 'goal' && reached);
    const missed = checked.findings.flatMap((finding) =>
      finding.reached
        ? []
        : [
            button(nameOf(roomMapOf({ level }), finding), () => this.board.viewport.centreOn(middleOf(finding))),
            element('p', '', adviceFor(level, finding)),
          ],
    );
    this.found = { checked, reach: reachRects(checked.reach) };
    this.show(
      'status',
      summary(checked),
      goal?.reached
        ? button(`Watch the route (${goal.seconds.toFixed(1)} s)`, () => this.desk.watch(level, driverFor(goal)))
        : undefined,
      ...(missed.length > 0
        ? [
            element('h3', '', 'No way found to'),
            element('div', 'editor-missed', ...missed),
            element('p', 'editor-note', noProof),
          ]
        : []),
      element(
        'p',
        'editor-note',
        `Green is where the search has been.${missed.length > 0 ? ' Pink lines start where it came closest.' : ''}`,
      ),
      button('Hide', () => this.clear()),
    );
    this.board.redraw();
  }

  private draw(pencil: Pencil): void {
    // On the dimmed level the tint is green against any sky.
    if (this.found) pencil.fill(this.bench.level.bounds, '#14101f70');
    for (const box of this.found?.reach ?? []) if (overlap(box, pencil.view)) pencil.fill(box, '#2ee6a054');
    for (const finding of this.found?.checked.findings ?? []) {
      if (finding.reached) continue;
      pencil.line([finding.closest.position, middleOf(finding)], '#ff3d8b', true);
      pencil.frame(widened(finding, 2 * pencil.view.grain), '#ff3d8b');
    }
  }
}
