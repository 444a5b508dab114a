import { bindNumberField } from '@surefoot/inspector/fields';
import { yards } from '../../moves/yards.js';
import { element } from '../../play/dom.js';
import { slots } from '../../saves/files.js';
import { meetsPar, summarize } from '../../saves/progress.js';
import { type LevelRecord, largestFigure, recordOf, withRecord } from '../../saves/save.js';
import { type CatalogLevel, catalog } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { picture } from '../menu/pictures.js';
import { button, card, choice, first, withAttributes } from '../menu/widgets.js';
import { type Notices, storageWarning } from '../notices.js';
import type { Shell } from '../shell.js';

/** A part of the page, which shows the chosen file again when it is told to. */
interface Part {
  readonly element: HTMLElement;
  show(): void;
}

/** One level's record in the chosen file. */
interface RecordAccess {
  get(): LevelRecord;
  set(changes: Partial<LevelRecord>): void;
}

function flag(label: string, icon: 'flag' | 'gem' | 'star', isOn: () => boolean, set: (on: boolean) => void): Part {
  const image = picture(icon);
  const made = withAttributes(
    button(image, () => set(!isOn())),
    { role: 'checkbox', 'aria-label': label, title: label },
  );
  return {
    element: made,
    show() {
      withAttributes(made, { 'aria-checked': isOn() });
      image.classList.toggle('unearned', !isOn());
    },
  };
}

function timeField(number: string, record: RecordAccess, notices: Notices): Part {
  const input = withAttributes(document.createElement('input'), {
    placeholder: 'none',
    'aria-label': `${number} best time in seconds`,
  });
  const field = bindNumberField(input, {
    get: () => record.get().best?.time,
    set: (time) => record.set({ best: { time } }),
    clear: () => record.set({ best: undefined }),
    report: (why) => (why ? notices.warn(`The time of ${number} is unchanged. ${why}`) : notices.clear()),
    min: 0.001,
    max: largestFigure,
  });
  return { element: input, show: () => field.refresh() };
}

function recordParts(entry: CatalogLevel, record: RecordAccess, notices: Notices): Part[] {
  const { number, par } = entry;
  const gemFlag = (gem: number): Part =>
    flag(
      `${number} gem ${gem + 1}`,
      'gem',
      () => record.get().gems.includes(gem),
      (found) => record.set({ gems: [...record.get().gems.filter((it) => it !== gem), ...(found ? [gem] : [])] }),
    );
  return [
    flag(
      `${number} beaten`,
      'flag',
      () => record.get().beaten,
      (beaten) => record.set({ beaten }),
    ),
    ...Array.from({ length: entry.gems }, (_, gem) => gemFlag(gem)),
    flag(
      `${number} under par`,
      'star',
      () => meetsPar(record.get().best?.time, entry),
      (on) => record.set({ best: on ? { time: par } : undefined }),
    ),
    timeField(number, record, notices),
  ];
}

/**
 * Sets any level's record in any file, to reach a late level or try the menus without playing.
 * It is built once and then updated, since drawing it anew would lose what is being typed.
 */
export function debugScreen({ app, files, notices, toolbox }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });
  let slot = app.getSnapshot().context.slot ?? 1;

  const recordAt = (number: string): RecordAccess => ({
    get: () => recordOf(files.at(slot).value, number),
    set(changes) {
      files.at(slot).update((save) => withRecord(save, number, { ...recordOf(save, number), ...changes }));
      draw();
    },
  });
  const rows = catalog.map((entry) => ({ entry, parts: recordParts(entry, recordAt(entry.number), notices) }));
  const lines = rows.map(({ entry, parts }) =>
    element('div', 'row record', element('span', 'level-number', entry.number), ...parts.map((it) => it.element)),
  );
  const beatAll = (): void => {
    for (const { number } of catalog) recordAt(number).set({ beaten: true });
  };
  const editor = element(
    'div',
    'stack',
    element('p', 'note', 'Beaten, gems, under par, and the best time in seconds. Setting a time drops its ghost.'),
    element('div', 'records', ...lines),
    element('div', 'row', button('Mark every level beaten', beatAll)),
  );
  const picker = choice(
    'File',
    slots.map((it) => [it, `File ${it}`] as const),
    slot,
    (chosen) => {
      slot = chosen;
      draw();
    },
  );
  first(picker.children[slots.indexOf(slot)] as HTMLElement);
  const aside = element('span', 'aside');
  const warning = withAttributes(element('p', 'problem'), { role: 'alert' });
  const moves = Object.entries(yards).map(([argument, { label }]) =>
    button(label, () => toolbox.open('moves', { argument })),
  );
  const tryMove = withAttributes(element('div', 'row moves', ...moves), { role: 'group', 'aria-label': 'Try a move' });
  const page = card(
    { title: 'Debug saves', className: 'wide', aside, back },
    picker,
    warning,
    editor,
    element('p', 'note', 'Try a move:'),
    tryMove,
  );

  function draw(): HTMLElement {
    const file = files.at(slot);
    for (const [index, it] of [...picker.children].entries())
      withAttributes(it, { 'aria-pressed': slots[index] === slot });
    for (const { parts } of rows) for (const part of parts) part.show();
    aside.textContent = `${summarize(file.value, catalog).percent}%`;
    warning.textContent = storageWarning(file, `File ${slot}`) ?? '';
    warning.hidden = warning.textContent === '';
    editor.hidden = 'reason' in file.read();
    return page;
  }

  return { back, draw };
}
