import type { Json } from '@surefoot/controller';
import { element } from '../../play/dom.js';
import { refusalOf } from '../model/problems.js';
import type { Outline } from '../model/sheet.js';
import type { Workbench } from '../tools/workbench.js';
import { type Bound, fieldOf, textField } from './fields.js';
import { group, type Part, rebuilt } from './part.js';

export type Properties = Readonly<Record<string, Json>>;

/** The level's outline. A change that would keep a sound level from loading or playing is refused. */
export function boundOutline(bench: Workbench): Bound<Outline> {
  return {
    get: () => bench.level.outline,
    set(outline) {
      const refusal = refusalOf(outline);
      return refusal && !refusalOf(bench.level.outline) ? refusal : bench.edit(outline);
    },
  };
}

/** A property of the type that its field expects. One of another type shows as unset. */
export function typed(properties: Bound<Properties>, key: string, type: 'string'): Bound<string | undefined>;
export function typed(properties: Bound<Properties>, key: string, type: 'number'): Bound<number | undefined>;
export function typed(properties: Bound<Properties>, key: string, type: string): Bound<Json | undefined> {
  const bound = fieldOf(properties, key);
  return { ...bound, get: () => (typeof bound.get() === type ? bound.get() : undefined) };
}

/** JSON if it is that, and otherwise the text as it is. */
function valueOf(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' && value !== '' && valueOf(value) === value ? value : JSON.stringify(value);
}

/** A field for each property that has none of its own. Emptying one removes it. */
export function propertyFields(properties: Bound<Properties>, known: readonly string[]): Part {
  const keys = (): string[] => Object.keys(properties.get()).filter((key) => !known.includes(key));
  return rebuilt(keys, () => {
    const each = keys().map((key) => {
      const bound = fieldOf(properties, key);
      return textField(key, {
        get: () => textOf(bound.get()),
        set: (text) => bound.set(text === undefined ? text : valueOf(text)),
      });
    });
    return group('div', 'editor-slot', ...each);
  });
}

/** `propertyFields` under a heading that folds, with a field to add another. */
export function otherProperties(properties: Bound<Properties>, known: readonly string[]): Part {
  const add = (text = ''): string | void => {
    const [, key, value] = /^\s*([^=]*[^=\s])\s*=\s*(.+)$/.exec(text) ?? [];
    if (key && value) return fieldOf(properties, key).set(valueOf(value.trim()));
    if (text) return 'Write name=value.';
  };
  return group(
    'details',
    '',
    element('summary', '', 'Other properties'),
    propertyFields(properties, known),
    textField('Add', { get: () => undefined, set: add }, 'name=value'),
  );
}
