import type { PlayOptions } from '@surefoot/controller';
import { levelName, playersOf } from '../history/frame.js';
import type { Run } from '../history/run.js';
import { stretchOf } from '../history/stretch.js';
import type { WhatIf } from '../history/what-if.js';
import { count } from '../jumps/miss.js';
import { LAYERS, type Layer } from '../overlay/overlay.js';
import { textOf } from '../recordings/read.js';
import { needsOwnCode, testFileFor } from '../recordings/test-file.js';
import { writeRecording } from '../recordings/write.js';
import { button, choice, html, iconButton, messageOf } from './dom.js';

/** What the bar's controls act on. */
export interface BarTarget {
  readonly run: () => Run;
  readonly whatIf: () => WhatIf | undefined;
  /** The overlay's layers that are on. Undefined if there is no overlay. */
  readonly layers: Set<Layer> | undefined;
  readonly testSetup: string | undefined;
  /** Opens a recording's text, and says what came of it. */
  readonly open: (text: string) => string;
  readonly follow: (who: number) => void;
  readonly backToGame: () => void;
  readonly close: () => void;
}

const REGIONS = ['Statechart', 'Timeline', 'Jump log', 'Tuning', 'Context', 'Actors'];

const UNFAITHFUL =
  ' It does not end as the run did: something outside Surefoot, such as your terrain, changed meanwhile.';

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

function fileStem({ subject }: Run): string {
  const words = levelName(subject)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['run'];
  return words.join('-').slice(0, 40);
}

/** The title bar: the overlay's switches, recordings, and the one place for messages. */
export class Bar {
  readonly element: HTMLElement;
  private readonly message = html('p', { role: 'status' });
  private readonly notice: HTMLElement;
  private readonly back: HTMLElement;
  private readonly playOn: HTMLElement;
  private readonly followed = choice('Follow', []);
  private listed = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly target: BarTarget) {
    const picker = html('input', { type: 'file', accept: '.json,application/json', hidden: '' });
    picker.addEventListener('change', () => {
      const [file] = picker.files ?? [];
      if (file) void this.openFile(file).then(() => (picker.value = ''));
    });
    const dismiss = iconButton('close', 'Dismiss', () => this.say(''));
    this.notice = html('div', { class: 'notice', hidden: '' }, this.message, dismiss);
    this.back = button('Back to the game', target.backToGame);
    this.playOn = button('Play from here', () => target.run().playOn(), {
      title: 'Take the controls at this tick, and drop the rest of the recording',
    });
    this.followed.addEventListener('change', () =>
      this.attempt('Could not follow', () => target.follow(this.followed.selectedIndex)),
    );
    const header = html(
      'header',
      {},
      html('h2', {}, 'Surefoot ', html('span', {}, 'inspector')),
      this.regionList(),
      this.followed,
      this.back,
      this.playOn,
      ...(target.layers ? [this.layerMenu(target.layers)] : []),
      button('Save', () => this.attempt('Could not save', () => this.save()), { title: 'Save the recording' }),
      button('Open', () => picker.click(), { title: 'Open a recording' }),
      button('Export test', () => this.attempt('Could not export', () => this.exportTest()), {
        title: 'Export the selection, or else the jump at the cursor, as a vitest file',
      }),
      picker,
      iconButton('close', 'Close', target.close),
    );
    this.element = html('div', { class: 'bar' }, header, this.notice);
  }

  update(): void {
    const run = this.target.run();
    this.back.hidden = !run.detached;
    this.playOn.hidden = run.detached || !run.isInRecording;
    const players = playersOf(run.subject);
    this.followed.hidden = players.length < 2;
    if (this.followed.length === players.length && this.listed === run.who) return;
    this.followed.replaceChildren(...players.map((_, who) => html('option', {}, `Player ${who + 1}`)));
    this.followed.selectedIndex = this.listed = run.who;
  }

  /** A problem stays until it is dismissed. */
  say(text: string, problem = false): void {
    clearTimeout(this.timer);
    this.notice.hidden = !text;
    this.notice.classList.toggle('problem', problem);
    this.message.setAttribute('role', problem ? 'alert' : 'status');
    this.message.textContent = text;
    if (text && !problem) this.timer = setTimeout(() => this.say(''), 8000);
  }

  async openFile(file: File): Promise<void> {
    const failure = `Could not open ${file.name}`;
    try {
      this.say(this.target.open(textOf(new Uint8Array(await file.arrayBuffer()))));
    } catch (error) {
      this.say(`${failure}. ${messageOf(error)} The present recording is unchanged.`, true);
    }
  }

  private attempt(failure: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.say(`${failure}. ${messageOf(error)}`, true);
    }
  }

  private save(): void {
    const run = this.target.run();
    const { first, last } = run.history;
    const { replay, faithful } = writeRecording(run.subject, run.history.slice(), run.edits, run.who);
    const name = `${fileStem(run)}-${last}.replay.json`;
    download(name, JSON.stringify(replay));
    this.say(`Saved ${count(last - first, 'tick')} as ${name}.${faithful ? '' : UNFAITHFUL}`, !faithful);
  }

  private exportTest(): void {
    const run = this.target.run();
    const { from, to } = stretchOf(run);
    if (to <= from) throw new Error('No tick has been recorded yet.');
    const retuned = this.target.whatIf()?.replayed;
    const { replay, faithful } = writeRecording(run.subject, retuned ?? run.history.slice(from, to));
    const code: PlayOptions = { abilities: run.anatomy.abilities, entities: run.anatomy.entities };
    const name = `${fileStem(run)}-${from}.test.ts`;
    download(name, testFileFor(replay, code, this.target.testSetup));
    const needs = needsOwnCode(replay, code) && this.target.testSetup === undefined;
    const advice = needs ? ' It imports your abilities and entities from ./surefoot.config.js.' : '';
    const ticks = `ticks ${from} to ${retuned ? `${retuned.at(-1)!.tick}, with the new tuning,` : to}`;
    this.say(`Exported ${ticks} as ${name}.${advice}${faithful ? '' : UNFAITHFUL}`, !faithful);
  }

  /** For the narrow layouts, where the regions lie in one long column. */
  private regionList(): HTMLElement {
    const list = choice('Go to', [['', 'Go to…'], ...REGIONS.map((name) => [name, name] as const)]);
    list.className = 'go-to';
    list.addEventListener('change', () => {
      const column = this.element.closest('.inspector')!;
      const { top } = column.querySelector(`section[aria-label="${list.value}"]`)!.getBoundingClientRect();
      column.scrollBy(0, top - this.element.getBoundingClientRect().bottom);
      list.value = '';
    });
    return list;
  }

  private layerMenu(layers: Set<Layer>): HTMLElement {
    const switches = LAYERS.map((layer) => {
      const box = html('input', { type: 'checkbox' });
      box.checked = layers.has(layer);
      box.addEventListener('change', () => (box.checked ? layers.add(layer) : layers.delete(layer)));
      return html('label', {}, box, layer);
    });
    return html('details', {}, html('summary', {}, 'Overlay'), html('div', { class: 'menu' }, ...switches));
  }
}
