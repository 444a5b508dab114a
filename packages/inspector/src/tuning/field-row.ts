import type { TuningField } from '@surefoot/controller';
import { choice, html, setAttribute, short } from '../panel/dom.js';

type Value = number | boolean | string;

/** How far a slider reaches at the least, by unit, for 16 px tiles. Its number box takes the field's whole range. */
const REACH = { px: 16, 'px/s': 300, 'px/s²': 2000, s: 0.3, '1/s': 10, '×': 2 };

/** The controls of one tuning field. */
export class FieldRow {
  readonly element: HTMLElement;
  private readonly control: HTMLInputElement | HTMLSelectElement;
  private readonly slider: HTMLInputElement | undefined;
  private shown: Value | undefined;

  /** `set` returns whether the value was taken. */
  constructor(
    readonly name: string,
    private readonly field: TuningField,
    initial: Value,
    set: (value: Value) => boolean,
  ) {
    const { choices, unit, min = 0, max, whole } = field;
    const id = `field-${name}`;
    this.element = html('div', { class: 'field' }, html('label', { for: id, title: name }, name));
    if (choices) {
      const select = (this.control = choice(
        name,
        choices.map((option) => [option, option]),
      ));
      select.addEventListener('change', () => set(select.value));
    } else if (typeof initial === 'boolean') {
      const box = (this.control = html('input', { type: 'checkbox' }));
      box.addEventListener('change', () => set(box.checked));
    } else {
      const step = whole ? 1 : unit === 'px/s²' ? 10 : unit === 'px/s' ? 1 : 0.01;
      const box = (this.control = html('input', { type: 'number', min, step, ...(max === undefined ? {} : { max }) }));
      // The number box is the one for keyboards and screen readers.
      const slider = (this.slider = html('input', { type: 'range', min, step, tabindex: -1, 'aria-hidden': 'true' }));
      box.addEventListener('input', () => {
        const isTaken = box.value === '' || set(box.valueAsNumber);
        setAttribute(box, 'aria-invalid', !isTaken);
      });
      box.addEventListener('blur', () => (this.shown = undefined));
      slider.addEventListener('input', () => {
        box.blur();
        set(slider.valueAsNumber);
      });
      this.element.append(slider);
    }
    this.control.id = id;
    this.element.append(this.control, html('span', { class: 'dim' }, unit ?? ''));
  }

  update(value: Value, edited: boolean): void {
    const { control, slider, field } = this;
    this.element.classList.toggle('edited', edited);
    if (value === this.shown) return;
    this.shown = value;
    if (typeof value === 'boolean') (control as HTMLInputElement).checked = value;
    else if (typeof value === 'string') control.value = value;
    else {
      if (!(value <= Number(slider!.max || Number.NaN))) {
        slider!.max = String(Math.min(field.max ?? Infinity, Math.max(REACH[field.unit ?? '×'], value * 2.5)));
      }
      slider!.valueAsNumber = value;
      // Half-typed text, such as "0.10", must not be tidied under the fingers.
      if (control.value === '' || Number(control.value) !== value) control.value = short(value, value < 100 ? 3 : 1);
      setAttribute(control, 'aria-invalid', false);
    }
  }
}
