import { type LevelDocument, type RoomMap, roomMapOf } from '@surefoot/levels';
import { element, imageOf } from '../play/dom.js';
import type { Pen } from '../render/pen.js';
import { box, button, first, note, problem, withAttributes } from '../shell/menu/widgets.js';
import type { OpenTool, Playable, ToolHost } from '../shell/tools/tool.js';
import { adviceFor, nameOf, noProof } from './advice.js';
import { type Check, checkJumps, checkLevel } from './check.js';
import { drawGraph } from './graph-picture.js';
import { windowNote } from './legend.js';
import { dotWays, overlayOf } from './marks.js';
import type { Checked, Outcome } from './messages.js';
import { driverFor, journeyNote, summary } from './outcome.js';
import { overview, scrollToSpawn } from './overview.js';
import { playbackOf } from './playback.js';
import { count, progressMeter } from './progress.js';
import { graphSummary, troublesOf, type Way, waysOf } from './ways.js';
import './solve.css';

/** In the overview a cell has at least so many CSS pixels, for jumps to be told apart. A wide level then scrolls. */
const LEAST_CELL = 10;
const MOST_CELLS = 400;
/** How many traps and tight jumps are listed. */
const MOST_LISTED = 8;

const watchButton = (name: string, watch: () => void): HTMLElement =>
  withAttributes(button('Watch', watch), { 'aria-label': `Watch: ${name}` });

/** The dialog that checks a level or a world, and shows the ways that were found. */
class SolverDialog implements OpenTool {
  private readonly map: RoomMap;
  private check: Check | undefined;
  private ways: readonly Way[] = [];
  private overlay: ((pen: Pen) => void) | undefined;

  constructor(
    private readonly host: ToolHost,
    private readonly subject: Playable,
  ) {
    this.map = roomMapOf({ level: subject.level, rooms: subject.options?.rooms });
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
    const level = this.map.flatten(checked.reach);
    const journey = journeyNote(checked);
    const { findings, states, ticks, budget } = checked;
    const goal = findings.find(({ type, reached }) => reached && type === 'goal');
    const missed = findings.filter(({ reached }) => !reached);
    const rows = [...missed, ...findings.filter(({ reached }) => reached)].map((outcome) => {
      const name = nameOf(this.map, outcome);
      const watch = watchButton(name, () => this.preview(checked, outcome));
      const result = outcome.reached
        ? `Reached in ${outcome.seconds.toFixed(1)} s`
        : `Not found. ${adviceFor(level, outcome)}`;
      const cells = [name, result, outcome.reached && watch].map((content) => box('td', '', content));
      return element('tr', outcome.reached ? '' : 'missed', ...cells);
    });
    const effort = `${count(states)} states in ${count(ticks)} ticks, of a budget of ${count(budget)}`;
    const picture = imageOf(overview(level, checked), 'The level, with what is reachable tinted green');
    picture.style.minWidth = `${Math.min(level.columns, MOST_CELLS) * LEAST_CELL}px`;
    const frame = element('div', 'overview', picture);
    const jumps = box('div', 'jumps', note('Working out the jumps...'));
    this.show(
      withAttributes(element('p', '', summary(checked)), { role: 'status' }),
      journey !== undefined && note(journey),
      frame,
      box(
        'div',
        'row',
        goal && button('Watch the solution', () => this.preview(checked, goal), 'primary'),
        button('Play with the tint', () => this.preview(checked)),
      ),
      jumps,
      missed.length > 0 && note(`The search tried ${effort}. ${noProof}`),
      rows.length > 0 && element('table', '', element('tbody', '', ...rows)),
    );
    scrollToSpawn(frame, level);
    void this.addGraph(level, picture, jumps);
  }

  /** The graph takes longer than the verdict, so it joins a report that is already showing. */
  private async addGraph(drawn: LevelDocument, picture: SVGSVGElement, place: HTMLElement): Promise<void> {
    const { level, options } = this.subject;
    try {
      this.check = checkJumps(level, options);
      const checked = await this.check.result;
      if (!checked) return;
      this.ways = waysOf(this.map, checked);
      const rows = troublesOf(this.ways)
        .slice(0, MOST_LISTED)
        .map((way) => {
          const cells = [way.name, watchButton(way.name, () => this.play(way))];
          return element('tr', '', ...cells.map((content) => element('td', '', content)));
        });
      place.replaceChildren(
        ...drawGraph(picture, drawn, this.ways, (way) => this.play(way)),
        element('p', 'note', `${graphSummary(this.ways, checked)} ${windowNote}`),
      );
      if (rows.length > 0) place.append(element('table', '', element('tbody', '', ...rows)));
    } catch (error) {
      place.replaceChildren(box('div', '', problem(`The jumps could not be worked out. ${(error as Error).message}`)));
    }
  }

  private play(way: Way): void {
    const { level: whole, options = {} } = this.subject;
    const { level, rooms, game, driver, caption } = playbackOf(whole, options, way);
    this.host.preview(level, { ...options, rooms, game }, driver);
    this.draw((pen) => dotWays(pen, [way]));
    this.host.session.hud.say(caption, 3);
  }

  private draw(overlay: (pen: Pen) => void): void {
    this.overlay = overlay;
    this.host.session.renderer.overlays.add(overlay);
  }

  private preview(checked: Checked, outcome?: Outcome): void {
    const { session } = this.host;
    this.host.preview(this.subject.level, { ...this.subject.options, game: undefined }, outcome && driverFor(outcome));
    const tint = overlayOf(checked);
    this.draw((pen) => {
      tint(pen);
      dotWays(pen, this.ways);
    });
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
  const subject = host.world ?? host.subject;
  if (!subject) throw new Error('Start a level first.');
  const dialog = new SolverDialog(host, subject);
  void dialog.start();
  return dialog;
}
