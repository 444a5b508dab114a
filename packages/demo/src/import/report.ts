import { limits, type Point } from '@surefoot/controller';
import { bindTextField } from '@surefoot/inspector/fields';
import type { Guess } from '@surefoot/levels';
import { mappingFileName, type Role, roles, writeMapping } from '@surefoot/levels/import';
import { element } from '../play/dom.js';
import { download } from '../saves/transfer.js';
import { type Choice, type Imported, isSpawn } from './imported.js';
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
  const { pool, maps, path, mapping, levelIndex = 0 } = choice;
  const lists = [
    ['Map', maps, maps.indexOf(path), (index: number) => choose({ pool, maps, path: maps[index] as string, mapping })],
    ['Level', levelNames, levelIndex, (index: number) => choose({ ...choice, levelIndex: index })],
  ] as const;
  return lists
    .filter(([, names]) => names.length > 1)
    .map(([label, names, chosen, onChange]) =>
      element('label', 'import-chooser', label, select(label, names, chosen, onChange)),
    );
}

/** A place in a room's own pixels. */
export interface Standing extends Point {
  readonly room: string;
}

export interface ReportOptions {
  readonly choose: Choose;
  /** Whether the guesses start unfolded. */
  readonly open: boolean;
  /** Where the player stands, if the level is being played. */
  readonly standing?: () => Standing;
}

function button(label: string, onPress: () => void): HTMLElement {
  const made = element('button', 'import-button', label);
  made.addEventListener('click', onPress);
  return made;
}

/** The spawn can be typed, or walked to. */
function spawnControls({ role }: Guess, imported: Imported, { choose, standing }: ReportOptions): HTMLElement[] {
  const move = (x: number, y: number, room = imported.level.name) => {
    const levelIndex = imported.levels.findIndex(({ name }) => name === room);
    choose({ ...imported, levelIndex, mapping: { ...imported.mapping, [`spawn:${room}`]: `${x},${y}` } });
  };
  const input = Object.assign(document.createElement('input'), { ariaLabel: 'Spawn, as x,y in pixels', size: 9 });
  const problem = Object.assign(element('span', 'import-problem'), { role: 'status' });
  bindTextField(input, {
    get: () => role,
    set(text) {
      const [, x, y] = (/^\s*(-?\d+(?:\.\d{1,3})?)\s*[,; ]\s*(-?\d+(?:\.\d{1,3})?)\s*$/.exec(text) ?? []).map(Number);
      if (x === undefined || y === undefined || Math.max(Math.abs(x), Math.abs(y)) > limits.coordinate)
        return 'Write x,y in pixels, such as 120,64.';
      return move(x, y);
    },
    report: (reason = '') => (problem.textContent = reason),
  });
  // Applying it moves the focus to a button, which the same Enter would press.
  input.addEventListener('keydown', (event) => event.key === 'Enter' && event.preventDefault());
  if (!standing) return [input, problem];
  const here = button('Start here', () => move(Math.round(standing().x), Math.round(standing().y), standing().room));
  return [input, Object.assign(here, { title: 'Start where the player is now' }), problem];
}

function guessRow(guess: Guess, imported: Imported, options: ReportOptions): HTMLElement {
  const { key, role, reason } = guess;
  const override = (index: number) =>
    options.choose({ ...imported, mapping: { ...imported.mapping, [key]: roles[index] as Role } });
  const answer = isSpawn(guess)
    ? spawnControls(guess, imported, options)
    : [select(`Role of ${key}`, roles, roles.indexOf(role as Role), override)];
  return element(
    'li',
    '',
    element('code', '', isSpawn(guess) ? 'spawn' : key),
    element('span', 'import-answer', ...answer),
    element('span', 'import-reason', reason),
  );
}

function folded(className: string, noun: [string, string], items: readonly HTMLElement[], open: boolean): HTMLElement {
  const summary = element('summary', '', `${items.length} ${noun[Number(items.length !== 1)]}`);
  // One name, so that opening one closes the other and the card stays small.
  return Object.assign(element('details', className, summary, element('ul', '', ...items)), { name: 'import', open });
}

/** What was imported: the choice of level, what is missing or odd, and every guess, each open to correction. */
export function report(imported: Imported, options: ReportOptions): HTMLElement[] {
  const { levels, guesses, warnings, missingImages, mapping, projectMapping } = imported;
  const parts = choosers(
    imported,
    levels.map(({ name }) => name),
    options.choose,
  );
  if (missingImages.length) {
    const more = missingImages.length > 3 ? ` and ${missingImages.length - 3} more` : '';
    const names = missingImages.slice(0, 3).map(nameOf).join(', ');
    parts.push(element('p', 'import-missing', `Drop ${names}${more} to see the art.`));
  }
  if (warnings.length)
    parts.push(
      folded(
        'import-warnings',
        ['warning', 'warnings'],
        warnings.map((text) => element('li', '', text)),
        false,
      ),
    );
  if (guesses.length)
    parts.push(
      folded(
        'import-guesses',
        ['guess', 'guesses'],
        guesses.map((guess) => guessRow(guess, imported, options)),
        options.open,
      ),
    );
  if (Object.keys(mapping).length) {
    const save = button(`Save ${mappingFileName}`, () => download(mappingFileName, writeMapping(projectMapping)));
    parts.push(
      element(
        'p',
        'import-save',
        Object.assign(save, { title: 'Keep it beside your maps, or in a folder above them' }),
      ),
    );
  }
  return parts;
}
