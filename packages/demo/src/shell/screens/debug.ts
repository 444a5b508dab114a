import { element } from '../../play/dom.js';
import { slots } from '../../saves/files.js';
import { summarize } from '../../saves/progress.js';
import { type LevelRecord, largestFigure, recordOf, withRecord } from '../../saves/save.js';
import { type CatalogLevel, catalog } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { picture } from '../menu/pictures.js';
import { button, card, choice, problem, withAttributes } from '../menu/widgets.js';
import { storageWarning } from '../notices.js';
import type { Shell } from '../shell.js';

const everyGem = ({ gems }: CatalogLevel): number[] => Array.from({ length: gems }, (_, gem) => gem);

/** Sets any level's record in any file, to reach a late level or try the menus without playing. */
export function debugScreen({ app, files, menus, notices }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });
  let slot = app.getSnapshot().context.slot ?? 1;

  function set(number: string, changes: Partial<LevelRecord>): void {
    files.at(slot).update((save) => withRecord(save, number, { ...recordOf(save, number), ...changes }));
  }

  function flag(label: string, icon: 'flag' | 'gem' | 'star', on: boolean, flip: () => void): HTMLElement {
    const made = button(picture(icon, '', on), () => {
      flip();
      menus.refresh();
    });
    return withAttributes(made, { role: 'checkbox', 'aria-label': label, 'aria-checked': on, title: label });
  }

  function timeField({ number }: CatalogLevel, record: LevelRecord): HTMLElement {
    const input = Object.assign(document.createElement('input'), { inputMode: 'decimal', placeholder: 'none' });
    input.value = String(record.best?.time ?? '');
    input.addEventListener('change', () => {
      const text = input.value.trim().replace(',', '.');
      const time = Number(text);
      if (text === '' || (time > 0 && time <= largestFigure)) set(number, { best: text === '' ? undefined : { time } });
      else notices.warn(`The time of ${number} must be seconds above 0, such as 21.5, not "${input.value}".`);
      // Later, so that the click or Tab that is leaving the field lands first.
      setTimeout(() => menus.refresh(), 200);
    });
    return withAttributes(input, { 'aria-label': `${number} best time in seconds` });
  }

  function row(entry: CatalogLevel): HTMLElement {
    const { number, par } = entry;
    const record = recordOf(files.at(slot).value, number);
    const atPar = (record.best?.time ?? Infinity) <= par;
    const gems = everyGem(entry).map((gem) => {
      const found = record.gems.includes(gem);
      const others = record.gems.filter((it) => it !== gem);
      return flag(`${number} gem ${gem + 1}`, 'gem', found, () =>
        set(number, { gems: found ? others : [...others, gem] }),
      );
    });
    return element(
      'div',
      'row record',
      element('span', 'level-number', number),
      flag(`${number} beaten`, 'flag', record.beaten, () => set(number, { beaten: !record.beaten })),
      ...gems,
      flag(`${number} under par`, 'star', atPar, () => set(number, { best: atPar ? undefined : { time: par } })),
      timeField(entry, record),
    );
  }

  function beatAll(): void {
    for (const { number } of catalog) set(number, { beaten: true });
    menus.refresh();
  }

  return {
    back,
    draw() {
      const file = files.at(slot);
      const picker = choice(
        'File',
        slots.map((it) => [it, `File ${it}`] as const),
        slot,
        (chosen) => {
          slot = chosen;
          menus.refresh();
        },
      );
      const editor = [
        element('p', 'note', 'Beaten, gems, under par, and the best time in seconds. Setting a time drops its ghost.'),
        element('div', 'records', ...catalog.map(row)),
        element('div', 'row', button('Mark every level beaten', beatAll)),
      ];
      const aside = element('span', 'aside', `${summarize(file.value, catalog).percent}%`);
      const warning = problem(storageWarning(file, `File ${slot}`));
      return card(
        { title: 'Debug saves', className: 'wide', aside, back },
        picker,
        warning,
        ...('reason' in file.read() ? [] : editor),
      );
    },
  };
}
