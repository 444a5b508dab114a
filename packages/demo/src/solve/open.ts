import { element, imageOf } from '../play/dom.js';
import type { Pen } from '../render/pen.js';
import { box, button, first, note, problem, withAttributes } from '../shell/menu/widgets.js';
import type { OpenTool, Playable, ToolHost } from '../shell/tools/tool.js';
import { adviceFor, nameOf, noProof } from './advice.js';
import { type Check, checkLevel } from './check.js';
import { overlayOf } from './marks.js';
import type { Checked, Outcome } from './messages.js';
import { driverFor, summary } from './outcome.js';
import { overview } from './overview.js';
import { count, progressMeter } from './progress.js';
import './solve.css';

/** The dialog that checks a level, and shows the ways that were found. */
class SolverDialog implements OpenTool {
  private check: Check | undefined;
  private overlay: ((pen: Pen) => void) | undefined;

  constructor(
    private readonly host: ToolHost,
    private readonly subject: Playable,
  ) {
    host.element.classList.add('solver');
  }

  async start(): Promise<void> {
    const meter = progressMeter();
    const cancel = first(button('Cancel', () => this.check?.cancel()));
    this.show(
      element('p', '', 'Trying moves with the real controller, to find a way to everything.'),
      ...meter.parts,
      element('div', 'row', cancel),
    );
    const again = element(
      'div',
      'row',
      button('Check again', () => void this.start(), 'primary'),
    );
    try {
      this.check = checkLevel(this.subject.level, this.subject.options, meter.show);
      const checked = await this.check.result;
      if (checked) this.report(checked);
      else this.show(element('p', '', 'The check was cancelled.'), again);
    } catch (error) {
      this.show(problem(`The check failed. ${(error as Error).message}`), again);
    }
  }

  private show(...parts: (Node | undefined | false)[]): void {
    const { element: body } = this.host;
    const hadFocus = body.contains(document.activeElement);
    body.replaceChildren(...parts.filter((part) => part !== undefined && part !== false));
    if (hadFocus) body.querySelector('button')?.focus({ preventScroll: true });
  }

  private report(checked: Checked): void {
    const { level } = this.subject;
    const { findings, states, ticks, budget } = checked;
    const goal = findings.find(({ type, reached }) => reached && type === 'goal');
    const missed = findings.filter(({ reached }) => !reached);
    const rows = [...missed, ...findings.filter(({ reached }) => reached)].map((outcome) => {
      const name = nameOf(level, outcome);
      const watch = withAttributes(
        button('Watch', () => this.preview(checked, outcome)),
        { 'aria-label': `Watch: ${name}` },
      );
      const result = outcome.reached
        ? `Reached in ${outcome.seconds.toFixed(1)} s`
        : `Not found. ${adviceFor(level, outcome)}`;
      const cells = [name, result, outcome.reached && watch].map((content) => box('td', '', content));
      return element('tr', outcome.reached ? '' : 'missed', ...cells);
    });
    const effort = `${count(states)} states in ${count(ticks)} ticks, of a budget of ${count(budget)}`;
    this.show(
      withAttributes(element('p', '', summary(checked)), { role: 'status' }),
      imageOf(overview(level, checked), 'The level, with what is reachable tinted green'),
      box(
        'div',
        'row',
        goal && button('Watch the solution', () => this.preview(checked, goal), 'primary'),
        button('Play with the tint', () => this.preview(checked)),
      ),
      missed.length > 0 && note(`The search tried ${effort}. ${noProof}`),
      rows.length > 0 && element('table', '', element('tbody', '', ...rows)),
    );
  }

  private preview(checked: Checked, outcome?: Outcome): void {
    const { session } = this.host;
    this.host.preview(this.subject.level, { ...this.subject.options, game: undefined }, outcome && driverFor(outcome));
    this.overlay = overlayOf(checked);
    session.renderer.overlays.add(this.overlay);
    if (outcome) session.hud.say('Press any key to take over.');
  }

  resume(): void {
    if (this.overlay) this.host.session.renderer.overlays.delete(this.overlay);
  }

  dispose(): void {
    this.check?.cancel();
    this.resume();
  }
}

export function open(host: ToolHost): OpenTool {
  if (!host.subject) throw new Error('Start a level first.');
  const dialog = new SolverDialog(host, host.subject);
  void dialog.start();
  return dialog;
}
