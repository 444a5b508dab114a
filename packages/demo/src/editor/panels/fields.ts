import { limits, type Surface } from '@surefoot/controller';
import { bindNumberField, bindTextField, type Field } from '@surefoot/inspector/fields';
import { element } from '../../play/dom.js';
import { group, type Part } from './part.js';

/** A value that a field shows and changes. `set` returns why it refused, if it did. */
export interface Bound<T> {
  get(): T;
  set(value: T): string | void;
}

/** An object with one field changed, or left out if the value is undefined. */
function withField<T extends object>(from: T, name: string, value: unknown): T {
  const changed = Object.entries({ ...from, [name]: value }).filter(([, it]) => it !== undefined);
  return Object.fromEntries(changed) as T;
}

/** One field of a bound object. */
export function fieldOf<T extends object, Key extends keyof T & string>(
  parent: Bound<T>,
  key: Key,
): Bound<T[Key] | undefined> {
  return {
    get: () => (Object.hasOwn(parent.get(), key) ? parent.get()[key] : undefined),
    set: (value) => parent.set(withField(parent.get(), key, value)),
  };
}

/** An optional object as one that is always there. It is left out again once it is empty. */
export function orEmpty<T extends object>(bound: Bound<T | undefined>): Bound<T> {
  return {
    get: () => bound.get() ?? ({} as T),
    set: (value) => bound.set(Object.keys(value).length > 0 ? value : undefined),
  };
}

type Report = (problem: string | void) => void;

/** A control beside its label, with the reason for a refusal underneath. `bind` returns what shows its value. */
function labelled(label: string, control: HTMLElement, bind: (report: Report) => () => void): Part {
  const reason = Object.assign(element('p', 'editor-problem'), { role: 'alert', hidden: true });
  control.ariaLabel = label;
  const row = element('label', 'editor-field', element('span', '', label), control);
  const refresh = bind((problem) => void Object.assign(reason, { textContent: problem ?? '', hidden: !problem }));
  return { element: element('div', '', row, reason), refresh };
}

const fields = new WeakMap<Element, Field>();

function typedIn(label: string, control: HTMLElement, bind: (report: Report) => Field): Part {
  return labelled(label, control, (report) => {
    const field = bind(report);
    fields.set(control, field);
    return () => field.refresh();
  });
}

/** The field with typed text that is not applied yet. Only the one with the focus can have any. */
export function pendingField(): Field | undefined {
  const field = document.activeElement && fields.get(document.activeElement);
  return field?.pending ? field : undefined;
}

/** A list or a tick box. It applies at once, and goes back if that is refused. */
function chosenIn(label: string, control: HTMLElement, show: () => void, apply: () => string | void): Part {
  return labelled(label, control, (report) => {
    control.addEventListener('change', () => {
      report(apply());
      show();
    });
    return () => {
      report();
      show();
    };
  });
}

export function input(type: string, more: Readonly<Record<string, string | boolean>> = {}): HTMLInputElement {
  return Object.assign(document.createElement('input'), { type, spellcheck: false, ...more });
}

/** An empty field is undefined. */
export function textField(label: string, bound: Bound<string | undefined>, placeholder = '', isLong = false): Part {
  const control = isLong
    ? Object.assign(document.createElement('textarea'), { rows: 4 })
    : input('text', { placeholder });
  return typedIn(label, control, (report) =>
    bindTextField(control, { get: () => bound.get() ?? '', set: (text) => bound.set(text || undefined), report }),
  );
}

/** With a `fallback` the field may be left empty, and shows that instead. */
export function numberField(
  label: string,
  bound: Bound<number | undefined>,
  [min, max, whole]: readonly [min: number, max: number, whole?: boolean],
  fallback?: string,
): Part {
  const control = input('text', { placeholder: fallback ?? '' });
  const clear = fallback === undefined ? undefined : () => bound.set(undefined);
  return typedIn(label, control, (report) => bindNumberField(control, { ...bound, clear, min, max, whole, report }));
}

/** Unticked is undefined. */
export function checkField(label: string, bound: Bound<boolean | undefined>): Part {
  const control = input('checkbox');
  return chosenIn(
    label,
    control,
    () => void (control.checked = bound.get() ?? false),
    () => bound.set(control.checked || undefined),
  );
}

/** A value that is none of the options is shown as one more, so that it is not lost. */
export function selectField(label: string, bound: Bound<string>, options: readonly string[]): Part {
  const control = document.createElement('select');
  const show = (): void => {
    const all = [...new Set([...options, bound.get()])];
    if (all.length !== control.length || all.at(-1) !== control.options[all.length - 1]?.value) {
      control.replaceChildren(...all.map((option) => new Option(option, option)));
    }
    control.value = bound.get();
  };
  return chosenIn(label, control, show, () => bound.set(control.value));
}

/** A choice of ready-made surfaces, and their numbers. */
export function surfaceFields(bound: Bound<Surface>, presets: Readonly<Record<string, Surface>>): Part {
  const isLike = (a: Surface, b: Surface): boolean =>
    a.friction === b.friction && a.conveyor === b.conveyor && a.bounce === b.bounce && a.launch === b.launch;
  const preset: Bound<string> = {
    get: () => Object.entries(presets).find(([, surface]) => isLike(surface, bound.get()))?.[0] ?? 'Custom',
    set: (name) => bound.set(presets[name] ?? bound.get()),
  };
  const numbers = group(
    'details',
    '',
    element('summary', '', 'Surface numbers'),
    numberField('Friction', fieldOf(bound, 'friction'), [0, 100], '1'),
    numberField('Belt, px/s', fieldOf(bound, 'conveyor'), [-limits.speed, limits.speed], '0'),
    numberField('Bounce', fieldOf(bound, 'bounce'), [0, 1], '0'),
    numberField('Launch, px/s', fieldOf(bound, 'launch'), [0, limits.speed], '0'),
  );
  return group('div', 'editor-slot', selectField('Surface', preset, Object.keys(presets)), numbers);
}
