import type { Character } from '@surefoot/controller';
import type { Run } from '../history/run.js';
import { html, region, setAttribute, setText, short } from '../panel/dom.js';
import type { Shown } from './shown.js';

/** One of the two windows, as a bar that drains. */
class WindowBar {
  readonly element: HTMLElement;
  private readonly text = html('span');
  private readonly fill = html('div');
  private readonly meter: HTMLElement;

  constructor(name: 'coyote' | 'buffer') {
    this.meter = html('div', { role: 'meter', 'aria-label': `${name} counter`, 'aria-valuemin': -1 }, this.fill);
    this.fill.style.setProperty('--fill', `var(--${name})`);
    this.element = html(
      'div',
      { class: 'window' },
      html('p', {}, html('span', { class: 'dim' }, name), this.text),
      this.meter,
    );
  }

  update(left: number, full: number): void {
    setText(this.text, left < 0 ? 'closed' : `${left} of ${full}`);
    setAttribute(this.meter, 'aria-valuenow', left);
    setAttribute(this.meter, 'aria-valuemax', full);
    // It is still open at 0.
    this.fill.style.width = `${Math.min(100, (100 * (left + 1)) / (full + 1))}%`;
  }
}

function describe(value: unknown, depth = 0): string {
  if (typeof value === 'number') return short(value, 2);
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? 'function' : String(value);
  if (depth > 1) return '…';
  const entries = Object.entries(value).slice(0, 8);
  if (Array.isArray(value)) return `[${entries.map(([, item]) => describe(item, depth + 1)).join(', ')}]`;
  return `{${entries.map(([key, item]) => `${key}: ${describe(item, depth + 1)}`).join(', ')}}`;
}

function ridden({ contacts, world }: Character): string {
  if (contacts.standingOn) return 'a body';
  if (contacts.platform === 0) return 'none';
  const name = world.platforms.find(({ id }) => id === contacts.platform)?.options.name;
  return name ? `${name} #${contacts.platform}` : `#${contacts.platform}`;
}

/** The context of the actor on show. */
export class ContextView {
  readonly element: HTMLElement;
  private readonly coyote = new WindowBar('coyote');
  private readonly buffer = new WindowBar('buffer');
  private readonly list = html('dl');
  private readonly owner = html('span', { class: 'dim' });
  private names = '';
  private values: HTMLElement[] = [];

  constructor(private readonly run: Run) {
    const body = html('div', { class: 'scroll', tabindex: 0 }, this.coyote.element, this.buffer.element, this.list);
    this.element = region('Context', [this.owner], body);
  }

  update(shown: Shown): void {
    const { character } = shown;
    const context = shown.context() as Readonly<Record<string, unknown>>;
    const lines = new Map<string, string>();
    setText(this.owner, character ? shown.id : shown.machine.id);
    this.coyote.element.hidden = this.buffer.element.hidden = !character;
    if (character) {
      const { position } = character;
      // A rewound counter was filled by the tuning of its time.
      const isRecorded = character === this.run.player && this.run.rewindable && this.run.paused;
      const { tuning } = isRecorded ? this.run.frame : character;
      this.coyote.update(character.context.coyote, Math.round(tuning.coyoteTime * this.run.tickRate));
      this.buffer.update(character.context.buffer, Math.round(tuning.jumpBufferTime * this.run.tickRate));
      lines.set('platform', ridden(character)).set('feet', `${short(position.x)}, ${short(position.y)}`);
      if (character.gravityDirection !== 'down') lines.set('gravity', describe(character.gravityDirection));
      const { game, who } = this.run;
      if (game && game.rooms.length > 1 && character === this.run.player)
        lines.set('room', game.standings[who]!.room.name);
      const memory = character === this.run.player ? this.run.anatomy.memory : [];
      for (const name of ['vx', 'vy', 'grounded', 'facing', 'wall', 'slope', ...memory])
        lines.set(name, describe(context[name]));
    }
    for (const [name, value] of Object.entries(context)) {
      const isHidden = character && ['env', 'coyote', 'buffer'].includes(name);
      if (!isHidden && !lines.has(name)) lines.set(name, describe(value));
    }
    const names = [...lines.keys()];
    if (names.join() !== this.names) {
      this.names = names.join();
      this.values = names.map(() => html('dd'));
      this.list.replaceChildren(...names.map((name, i) => html('div', {}, html('dt', {}, name), this.values[i]!)));
    }
    [...lines.values()].forEach((text, i) => {
      setText(this.values[i]!, text);
      if (text.length > 10) setAttribute(this.values[i]!, 'title', text);
    });
  }
}
