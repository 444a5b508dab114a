import type { TuningField } from '@surefoot/controller';
import { bindNumberField, type Field } from '../fields/index.js';
import { choice, html, setText } from '../panel/dom.js';

type Value = number | boolean | string;

/** How far a slider reaches at the least, by unit, for 16 px tiles. Its number box takes the field's whole range. */
const REACH = { px: 16, 'px/s': 300, 'px/s²': 2000, s: 0.3, '1/s': 10, '×': 2 };

/** The controls of one tuning field, and under them the reason for a refusal. */
export class FieldRow {
  readonly element: HTMLElement;
  private readonly control: HTMLInputElement | HTMLSelectElement;
  private readonly problem = html('p', { class: 'refusal', role: 'alert', hidden: '' });
  private number: { readonly slider: HTMLInputElement; readonly box: Field } | undefined;
  private shown: Value | undefined;

  /** `set` returns the reason if it refuses the value. */
  constructor(
    readonly name: string,
    private readonly field: TuningField,
    private readonly get: () => Value,
    private readonly set: (value: Value) => string | undefined,
  ) {
    const id = `field-${name}`;
    this.control = field.choices
      ? this.list(field.choices)
      : typeof get() === 'boolean'
        ? this.checkbox()
        : this.numberBox();
    this.control.id = id;
    this.element = html(
      'div',
      { class: 'field' },
      html('label', { for: id }, ...name.split(/(?=[A-Z])/).flatMap((word) => [word, html('wbr')])),
      ...(this.number ? [this.number.slider] : []),
      this.control,
      html('span', { class: 'dim' }, field.unit ?? ''),
      this.problem,
    );
  }

  update(edited: boolean): void {
    const { control, number, field } = this;
    const value = this.get();
    this.element.classList.toggle('edited', edited);
    if (value === this.shown) return;
    this.shown = value;
    if (typeof value === 'boolean') (control as HTMLInputElement).checked = value;
    else if (typeof value === 'string') control.value = value;
    else if (number) {
      const { slider, box } = number;
      if (!(value <= Number(slider.max || Number.NaN))) {
        slider.max = String(Math.min(field.max ?? Infinity, Math.max(REACH[field.unit ?? '×'], value * 2.5)));
      }
      slider.valueAsNumber = value;
      box.refresh();
    }
  }

  private report(problem: string | undefined): void {
    setText(this.problem, problem ?? '');
    this.problem.hidden = !problem;
    if (problem) this.problem.scrollIntoView({ block: 'nearest' });
  }

  /** For the controls that apply at once. One that is refused goes back to the value in force. */
  private pick(value: Value): void {
    this.report(this.set(value));
    this.shown = undefined;
  }

  private list(choices: readonly string[]): HTMLSelectElement {
    const select = choice(
      this.name,
      choices.map((option) => [option, option]),
    );
    select.addEventListener('change', () => this.pick(select.value));
    return select;
  }

  private checkbox(): HTMLInputElement {
    const box = html('input', { type: 'checkbox' });
    box.addEventListener('change', () => this.pick(box.checked));
    return box;
  }

  private numberBox(): HTMLInputElement {
    const { unit, min = 0, max, whole } = this.field;
    const step = whole ? 1 : unit === 'px/s²' ? 10 : unit === 'px/s' ? 1 : 0.01;
    const input = html('input');
    const box = bindNumberField(input, {
      min,
      max,
      whole,
      step,
      // The presets' values have more digits than the box has room for.
      get: () => Number(Number(this.get()).toPrecision(6)),
      set: this.set,
      report: (problem) => this.report(problem),
    });
    // The number box is the one for keyboards and screen readers.
    const slider = html('input', { type: 'range', min, step, tabindex: -1, 'aria-hidden': 'true' });
    slider.addEventListener('input', () => this.pick(slider.valueAsNumber));
    this.number = { slider, box };
    return input;
  }
}
