import type { Guess } from '@surefoot/levels';
import { type Role, roles } from '@surefoot/levels/import';
import { element } from '../play/dom.js';
import type { Choice, Imported } from './imported.js';
import { nameOf } from './pool.js';

type Choose = (choice: Choice) => void;

function select(
  label: string,
  names: readonly string[],
  chosen: number,
  onChange: (index: number) => void,
): HTMLElement {
  const list = document.createElement('select');
  list.append(...names.map((name) => new Option(name)));
  list.selectedIndex = chosen;
  list.ariaLabel = label;
  list.addEventListener('change', () => onChange(list.selectedIndex));
  return list;
}

/** Lists to pick one of several maps, and one of a map's levels. */
export function choosers(choice: Choice, levelNames: readonly string[], choose: Choose): HTMLElement[] {
  const { pool, maps, path, levelIndex = 0 } = choice;
  const lists = [
    [
      'Map',
      maps,
      maps.indexOf(path),
      (index: number) => choose({ pool, maps, path: maps[index] as string, mapping: {} }),
    ],
    ['Level', levelNames, levelIndex, (index: number) => choose({ ...choice, levelIndex: index })],
  ] as const;
  return lists
    .filter(([, names]) => names.length > 1)
    .map(([label, names, chosen, onChange]) =>
      element('label', 'import-chooser', label, select(label, names, chosen, onChange)),
    );
}

function guessRow({ key, role, reason }: Guess, imported: Imported, choose: Choose): HTMLElement {
  const override = (index: number) =>
    choose({ ...imported, mapping: { ...imported.mapping, [key]: roles[index] as Role } });
  const answer = key === 'spawn' ? role : select(`Role of ${key}`, roles, roles.indexOf(role as Role), override);
  return element('tr', '', element('th', '', key), element('td', '', answer), element('td', '', reason));
}

/** What was imported: the choice of level, the images that are missing, and every guess, each open to correction. */
export function report(imported: Imported, choose: Choose, open: boolean): HTMLElement[] {
  const { levels, guesses, missingImages } = imported;
  const parts = choosers(
    imported,
    levels.map(({ name }) => name),
    choose,
  );
  if (missingImages.length) {
    const more = missingImages.length > 3 ? ` and ${missingImages.length - 3} more` : '';
    const names = missingImages.slice(0, 3).map(nameOf).join(', ');
    parts.push(element('p', 'import-missing', `Drop ${names}${more} to see the art.`));
  }
  if (!guesses.length) return parts;
  const summary = element('summary', '', guesses.length === 1 ? '1 guess' : `${guesses.length} guesses`);
  const table = element('table', '', ...guesses.map((guess) => guessRow(guess, imported, choose)));
  return [...parts, Object.assign(element('details', 'import-guesses', summary, element('div', '', table)), { open })];
}
