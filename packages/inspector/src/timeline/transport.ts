import type { Run } from '../history/run.js';
import { button, choice, html, iconButton, setIcon } from '../panel/dom.js';
import { statesOf } from '../statechart/rules.js';

const SPEEDS = [1, 0.5, 0.25, 0.1];
const GAME_SIGNALS = [
  'coinCollected',
  'checkpointReached',
  'goalReached',
  'powerupTaken',
  'roomEntered',
  'targetHit',
  'projectileStopped',
  'restarted',
];

/** The controls of time: pause, step, replay, speed, the scrub bar and breakpoints. */
export class Transport {
  readonly controls: readonly HTMLElement[];
  /** A button for each breakpoint and the selection, which removes it. */
  readonly chips = html('span');
  private readonly toggle: HTMLButtonElement;
  private readonly scrub = html('input', { type: 'range', 'aria-label': 'Scrub', step: 1 });
  private readonly speed = choice(
    'Speed',
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
  );
  private readonly breakOn = choice('Break on', [['', 'Break on…']]);
  private chipped = '';
  private shownRate = 1;
  /** Slow motion for a run with no loop to hold it. */
  private ownSpeed = 1;

  constructor(private readonly run: Run) {
    this.toggle = iconButton('pause', 'Pause', () => this.togglePause());
    this.toggle.classList.add('primary');
    const replay = iconButton('replay', 'Replay the recorded ticks', () => run.replay());
    replay.hidden = !run.rewindable;
    this.speed.hidden = !run.detached && run.loop?.speed === undefined;
    this.speed.addEventListener('change', () => {
      this.ownSpeed = Number(this.speed.value);
      if (run.loop) run.loop.speed = this.ownSpeed;
    });
    this.scrub.addEventListener('input', () => run.seek(this.scrub.valueAsNumber));
    this.breakOn.className = 'break-on';
    this.breakOn.hidden = run.detached;
    this.listBreakpoints();
    this.breakOn.addEventListener('focus', () => this.listBreakpoints());
    this.breakOn.addEventListener('change', () => {
      const [, kind, name] = /^(state|signal) (.*)$/s.exec(this.breakOn.value) ?? [];
      if (name) run.breakpoints[kind as 'state' | 'signal'].add(name);
      this.breakOn.value = '';
    });
    const back = iconButton('back', 'Step back', () => run.seek(run.tick - 1));
    const forward = iconButton('forward', 'Step forward', () => run.stepForward());
    this.controls = [back, this.toggle, forward, replay, this.speed, this.scrub, this.breakOn];
  }

  get rate(): number {
    return this.run.loop?.speed ?? this.ownSpeed;
  }

  togglePause(): void {
    const { run } = this;
    if (run.paused && !run.replaying) run.resume();
    else run.pause();
  }

  update(): void {
    const { run, scrub } = this;
    const still = run.paused && !run.replaying;
    setIcon(this.toggle, still ? 'play' : 'pause', still ? 'Resume' : 'Pause');
    Object.assign(scrub, { min: run.history.first, max: run.history.last, value: run.tick });
    if (this.rate !== this.shownRate) this.speed.value = String((this.shownRate = this.rate));

    const { selection, breakpoints } = run;
    const chipped = JSON.stringify([selection, run.isRetuned, [...breakpoints.state], [...breakpoints.signal]]);
    if (chipped === this.chipped) return;
    this.chipped = chipped;
    const chips = Object.values(breakpoints).flatMap((names) =>
      [...names].map((name) =>
        button(`● ${name} ×`, () => names.delete(name), {
          class: 'break',
          'aria-label': `Remove the breakpoint on ${name}`,
        }),
      ),
    );
    if (selection) {
      const clear = (): void => (run.selection = undefined);
      chips.push(button(`${selection.from + 1}–${selection.to} ×`, clear, { 'aria-label': 'Clear the selection' }));
    }
    if (run.isRetuned) {
      const label = 'Show the ticks as they were played';
      chips.push(
        button('new tuning ×', () => run.restoreOriginal(), { class: 'retuned', title: label, 'aria-label': label }),
      );
    }
    this.chips.replaceChildren(...chips);
  }

  private listBreakpoints(): void {
    const { anatomy, game, history } = this.run;
    // The signals of a game's own entities are known only once they have been heard.
    const heard = history.slice().flatMap(({ signals }) => signals.map(({ type }) => type));
    const ruled = anatomy.entities.flatMap(({ rules = {} }) => Object.keys(rules));
    const signals = new Set([...anatomy.signals, ...(game ? GAME_SIGNALS : []), ...ruled, ...heard]);
    const group = (label: string, kind: string, names: Iterable<string>): HTMLElement =>
      html('optgroup', { label }, ...[...names].map((name) => html('option', { value: `${kind} ${name}` }, name)));
    const states = group(
      'Entering a state',
      'state',
      statesOf(anatomy.machine.root)
        .slice(1)
        .map(({ key }) => key),
    );
    this.breakOn.replaceChildren(this.breakOn.options[0]!, states, group('A signal', 'signal', signals));
  }
}
