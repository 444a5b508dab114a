import { limits } from '@surefoot/controller';
import { element, setText } from '../../play/dom.js';
import { type Tunable, tunablesOf } from '../model/abilities.js';
import type { Outline } from '../model/sheet.js';
import { type Bound, fieldOf, numberField, orEmpty, selectField } from './fields.js';
import { group, type Part, rebuilt } from './part.js';
import { type Properties, propertyFields, typed } from './properties.js';

function tuningField(
  tuning: Bound<Properties>,
  { name, usual, unit, min = 0, max = limits.speed, whole, choices }: Tunable,
): Part {
  const values = choices ?? (typeof usual === 'boolean' ? [true, false] : undefined);
  if (!values) {
    const shown = typeof usual === 'number' ? String(Number(usual.toPrecision(4))) : '';
    return numberField(
      unit && unit !== '×' ? `${name}, ${unit}` : name,
      typed(tuning, name, 'number'),
      [min, max, whole],
      shown,
    );
  }
  const bound = fieldOf(tuning, name);
  const unset = `(${String(usual)})`;
  const get = (): string => values.find((value) => value === bound.get())?.toString() ?? unset;
  const set = (text: string) => bound.set(values.find((value) => String(value) === text));
  return selectField(name, { get, set }, [unset, ...values.map(String)]);
}

/** Every field of the tuning by its name. One that the level does not set shows what the preset gives it. */
export function tuningPanel(outline: Bound<Outline>): Part {
  // Whatever is typed here is checked with the rest of the level before it is taken.
  const tuning = orEmpty(fieldOf(orEmpty(fieldOf(outline, 'settings')), 'tuning')) as Bound<Properties>;
  const summary = element('summary', '');
  const count = (): void => {
    const changed = Object.keys(tuning.get()).length;
    setText(summary, changed > 0 ? `Tuning (${changed} set)` : 'Tuning');
  };
  const fields = rebuilt(
    () => [JSON.stringify(tunablesOf(outline.get()))],
    () => {
      const known = tunablesOf(outline.get());
      const names = known.map(({ name }) => name);
      return group(
        'div',
        'editor-slot',
        ...known.map((field) => tuningField(tuning, field)),
        propertyFields(tuning, names),
      );
    },
  );
  const note = element('p', 'editor-note', 'An empty field follows the preset.');
  return group('details', 'editor-tuning', { element: summary, refresh: count }, note, fields);
}
