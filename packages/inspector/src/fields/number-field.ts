import { bindTextField, type Field, type FieldBinding } from './text-field.js';

/** The number that a field shows and changes. Undefined is an empty field. */
export interface NumberBinding extends Omit<FieldBinding<number | undefined>, 'set'> {
  /** To refuse the value, return the reason. */
  set(value: number): string | void;
  /** Called in place of `set` for an empty field. Without it, an empty field is refused. */
  clear?(): string | void;
  readonly min?: number;
  readonly max?: number;
  readonly whole?: boolean;
  /** What the up and down arrows add, or a tenth of what they add with Shift. Without it they are left alone. */
  readonly step?: number;
}

type Limits = Pick<NumberBinding, 'min' | 'max' | 'whole'>;

function wanted({ min, max, whole }: Limits): string {
  const kind = whole ? 'a whole number' : 'a number';
  if (min === undefined) return max === undefined ? kind : `${kind} up to ${max}`;
  return max === undefined ? `${kind} of ${min} or more` : `${kind} from ${min} to ${max}`;
}

/** The number that was typed, with a point or a comma for decimals, or else why it is refused. */
export function readNumber(typed: string, limits: Limits = {}): number | string {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return `"${text}" can be read in two ways. Write ${text.replace(',', '')} or ${text.replace(',', '.')}.`;
  }
  const value = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  const { min = -Infinity, max = Infinity, whole } = limits;
  const fits = Number.isFinite(value) && value >= min && value <= max && (!whole || Number.isInteger(value));
  // Adding 0 turns -0 into 0.
  return fits ? value + 0 : `Give ${wanted(limits)}${text && `, not "${text}"`}.`;
}

/** `bindTextField` for a number. It makes the input a text one, since a number input drops keys such as the comma. */
export function bindNumberField(input: HTMLInputElement, binding: NumberBinding): Field {
  const { min = -Infinity, max = Infinity, step } = binding;
  // A phone's decimal keys have no minus sign.
  Object.assign(input, {
    type: 'text',
    inputMode: min < 0 ? 'text' : 'decimal',
    autocomplete: 'off',
    spellcheck: false,
  });
  const field = bindTextField(input, {
    get: () => String(binding.get() ?? ''),
    set(text) {
      if (binding.clear && !text.trim()) return binding.clear();
      const value = readNumber(text, binding);
      return typeof value === 'number' ? binding.set(value) : value;
    },
    report: (problem) => binding.report?.(problem),
  });
  input.addEventListener('keydown', (event) => {
    if (!step || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    const typed = readNumber(input.value);
    const from = typeof typed === 'number' ? typed : (binding.get() ?? 0);
    const change = step * (event.shiftKey ? 10 : 1) * (event.key === 'ArrowUp' ? 1 : -1);
    input.value = String(Math.min(max, Math.max(min, Number((from + change).toFixed(10)))));
    field.commit();
  });
  return field;
}
