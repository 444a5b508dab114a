import type { Run } from '../history/run.js';
import type { WhatIf } from '../history/what-if.js';
import { button, html, region, setAttribute, setText } from '../panel/dom.js';
import type { JumpVerdict } from './explain.js';
import { count } from './miss.js';

const MARKS = { jumped: '✓', dropped: '↓', missed: '✗', ignored: '–', waiting: '…' };

/** Every press of jump in the history, newest first. */
export class JumpLog {
  readonly element: HTMLElement;
  private readonly list = html('ol');
  private readonly empty = html(
    'p',
    { class: 'empty' },
    'Press jump. Each press is explained here, and a click goes back to it.',
  );
  private readonly tally = html('span', { class: 'dim' });
  private rows = new Map<string, HTMLElement>();
  private listed: readonly unknown[] = [];

  constructor(private readonly run: Run) {
    this.element = region('Jump log', [this.tally], html('div', { class: 'scroll' }, this.empty, this.list));
  }

  update(verdicts: readonly JumpVerdict[], whatIf: WhatIf | undefined): void {
    const { run } = this;
    const current = run.paused ? verdicts.findLast(({ tick }) => tick <= run.tick) : undefined;
    const listed = [verdicts, whatIf, current];
    if (listed.every((part, i) => part === this.listed[i])) return;
    this.listed = listed;
    this.empty.hidden = verdicts.length > 0;
    const missed = verdicts.filter(({ outcome }) => outcome === 'missed').length;
    setText(this.tally, verdicts.length ? `${count(verdicts.length, 'verdict')}, ${missed} missed` : '');

    // Rows that stay are left in place, so that one keeps the focus and a click on it is not lost.
    const old = this.rows;
    this.rows = new Map(
      verdicts.toReversed().map((verdict) => {
        const key = JSON.stringify(verdict);
        const row = old.get(key) ?? this.rowFor(verdict);
        const again = whatIf?.verdicts.find(
          (other) => other.tick === verdict.tick && (verdict === current || JSON.stringify(other) !== key),
        );
        const replayed = row.lastElementChild as HTMLElement;
        old.delete(key);
        replayed.hidden = !again;
        setText(replayed, again ? `With the new tuning: ${[again.text, ...again.notes].join(' · ')}` : '');
        setAttribute(row.firstElementChild!, 'aria-current', verdict === current);
        return [key, row];
      }),
    );
    for (const row of old.values()) row.remove();
    [...this.rows.values()].forEach((row, i) => {
      if (this.list.children[i] !== row) this.list.insertBefore(row, this.list.children[i] ?? null);
    });
  }

  private rowFor({ tick, outcome, text, notes, fix }: JumpVerdict): HTMLElement {
    const { run } = this;
    const go = button('', () => run.seek(tick), { class: 'verdict' });
    const more = html('span', { class: 'dim' }, notes.map((note) => ` · ${note}`).join(''));
    go.append(
      html('span', { class: 'tick' }, `${tick} `),
      html('span', { class: 'mark', 'aria-hidden': 'true' }, MARKS[outcome]),
      html('span', {}, html('span', { class: 'text' }, text), more),
    );
    const row = html('li', { class: outcome }, go, html('p', { class: 'replayed' }));
    if (!fix) return row;
    const tryIt = (): void => {
      run.seek(tick);
      run.retune({ [fix.field]: fix.value });
    };
    const attributes = { class: 'fix', title: `Try it: ${count(fix.ticks, 'tick')}` };
    go.after(button(`${fix.field} ${fix.value} would have caught it`, tryIt, attributes));
    return row;
  }
}
