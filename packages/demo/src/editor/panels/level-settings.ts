import { limits, presets, SurefootError } from '@surefoot/controller';
import * as abilities from '@surefoot/controller/abilities';
import { themes } from '../../art/themes.js';
import { element, setText } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import { abilitiesOf, withAbility } from '../model/abilities.js';
import { type Anchor, anchoredArea } from '../model/resize.js';
import type { Outline } from '../model/sheet.js';
import type { Workbench } from '../tools/workbench.js';
import { type Bound, checkField, fieldOf, numberField, orEmpty, selectField, textField } from './fields.js';
import { group, named, type Part, pressable, section, showDialog } from './part.js';
import { boundOutline, otherProperties, typed } from './properties.js';
import { tuningPanel } from './tuning.js';

function withFallback(bound: Bound<string | undefined>, fallback: string): Bound<string> {
  return { ...bound, get: () => bound.get() ?? fallback };
}

/** `wallJump` as `Wall jump`. */
export function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A tick box for each of the game's abilities, and for any other that the level came with. */
function abilityFields(outline: Bound<Outline>): Part[] {
  return [...new Set([...Object.keys(abilities), ...abilitiesOf(outline.get())])].map((name) =>
    checkField(inWords(name), {
      get: () => abilitiesOf(outline.get()).includes(name),
      set: (isOn = false) => outline.set(withAbility(outline.get(), name, isOn)),
    }),
  );
}

function showResize(parent: HTMLElement, { level }: Workbench): void {
  const size = { columns: level.outline.columns, rows: level.outline.rows };
  const wanted = { ...size };
  let anchor: Anchor = { x: 0, y: 1 };
  const sides = (['columns', 'rows'] as const).map((key) =>
    numberField(inWords(key), { get: () => wanted[key], set: (side = size[key]) => void (wanted[key] = side) }, [
      1,
      limits.cells,
      true,
    ]),
  );
  const thirds = [0, 0.5, 1] as const;
  const spots = thirds.flatMap((y) =>
    thirds.map((x) => {
      const spot = button('', () => {
        anchor = { x, y };
        anchors.refresh?.();
      });
      const label = `${['Top', 'Middle', 'Bottom'][y * 2]} ${['left', 'middle', 'right'][x * 2]}`;
      return pressable(named(spot, label), () => anchor.x === x && anchor.y === y);
    }),
  );
  const anchors = group('div', 'editor-anchors', ...spots);
  anchors.refresh?.();
  showDialog(parent, 'Resize the level', (close) => {
    const problem = Object.assign(element('p', 'editor-problem'), { role: 'alert' });
    const form = element(
      'form',
      'editor-slot',
      ...sides.map((side) => side.element),
      element('div', 'editor-field', element('span', '', 'Keep in place'), anchors.element),
      problem,
      element('button', 'primary', 'Resize'),
    );
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      const refused = form.querySelector<HTMLElement>('[aria-invalid]');
      if (refused) return refused.focus();
      const { columns, rows } = wanted;
      try {
        if (columns !== size.columns || rows !== size.rows) level.resize(anchoredArea(size, columns, rows, anchor));
        level.commit();
        close();
      } catch (error) {
        if (!(error instanceof SurefootError)) throw error;
        setText(problem, error.message);
      }
    });
    return [form];
  });
}

/** @param parent Where its dialog opens. */
export function levelSettings(bench: Workbench, parent: HTMLElement): Part {
  const outline = boundOutline(bench);
  const settings = orEmpty(fieldOf(outline, 'settings'));
  const properties = orEmpty(fieldOf(settings, 'properties'));
  const name = fieldOf(outline, 'name');
  const size = button('', () => showResize(parent, bench));
  const showSize = (): void => setText(size, `Resize ${outline.get().columns} × ${outline.get().rows}…`);
  return section(
    'Level',
    textField('Name', { ...name, set: (value) => (value?.trim() ? name.set(value) : 'A level needs a name.') }),
    selectField('Theme', withFallback(typed(properties, 'theme', 'string'), 'meadow'), Object.keys(themes)),
    selectField('Preset', withFallback(fieldOf(settings, 'preset'), 'snappy'), Object.keys(presets)),
    numberField('Par time, s', typed(properties, 'par', 'number'), [0, 86_400], 'none'),
    checkField('Open sides', fieldOf(outline, 'openSides')),
    { element: size, refresh: showSize },
    element('h3', '', 'Abilities'),
    group('div', 'editor-abilities', ...abilityFields(outline)),
    tuningPanel(outline),
    otherProperties(properties, ['theme', 'par']),
  );
}
