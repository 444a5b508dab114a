import { element } from '../../play/dom.js';
import { type Slot, slots } from '../../saves/files.js';
import type { Unreadable } from '../../saves/format.js';
import { summarize, upNext } from '../../saves/progress.js';
import type { Save } from '../../saves/save.js';
import { download, pickFile, readText } from '../../saves/transfer.js';
import { catalog } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { picture } from '../menu/pictures.js';
import { box, button, card, first, note, problem, withAttributes } from '../menu/widgets.js';
import { storageWarning } from '../notices.js';
import type { Shell } from '../shell.js';

/** Seconds as `4:05`, or `1:04:05` from an hour up. */
function formatPlayTime(seconds: number): string {
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  const start = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${start}:${two(seconds)}`;
}

function describeSave(save: Save): HTMLElement[] {
  const { beaten, underPar, gems, totalGems, percent } = summarize(save, catalog);
  const next = upNext(save, catalog);
  const stat = (icon: Element, text: string): HTMLElement => element('span', 'stat', icon, text);
  const meter = element('span', 'meter');
  meter.style.setProperty('--filled', `${percent}%`);
  return [
    element('span', 'percent', `${percent}%`),
    meter,
    element('span', 'note', next ? `${next.number} ${next.level.name}` : 'Every level beaten'),
    element(
      'span',
      'stats',
      stat(picture('flag', 'Levels beaten'), `${beaten}/${catalog.length}`),
      stat(picture('star', 'Under par'), `${underPar}/${catalog.length}`),
      stat(picture('gem', 'Gems'), `${gems}/${totalGems}`),
      stat(picture('time', 'Play time'), formatPlayTime(save.playTime)),
    ),
  ];
}

function describeUnreadable({ status, reason }: Unreadable): Element[] {
  return [
    picture(status === 'newer' ? 'padlock' : 'hurtGoat'),
    element('span', 'verdict', status === 'newer' ? 'Too new to open' : 'Damaged'),
    element('span', 'note', `${reason} It is kept as it is.`),
  ];
}

export function filesScreen({ app, files, menus, notices, strays }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });

  function copy(slot: Slot): void {
    const to = files.copy(slot);
    if (to) notices.say(`Copied file ${slot} to file ${to}.`);
    else notices.warn('There is no empty file to copy to. Delete one first.');
    strays.arrive();
    menus.refresh();
  }

  async function importInto(slot: Slot, file: File): Promise<void> {
    const refusal = await readText(file).then(
      (text) => files.import(slot, text)?.reason,
      (error: Error) => error.message,
    );
    if (refusal) notices.warn(`${file.name} was not imported. ${refusal}`);
    else notices.say(`Imported ${file.name} as file ${slot}.`);
    menus.refresh();
    if (!refusal) menus.focus(`File ${slot}`);
  }

  function column(slot: Slot): HTMLElement {
    const contents = files.at(slot).read();
    const action = (label: string, onClick: () => void): HTMLElement =>
      withAttributes(button(label, onClick), { 'aria-label': `${label} file ${slot}` });
    const face = element('span', 'file-face');
    if (contents.status === 'ok') face.append(...describeSave(contents.value));
    else if (contents.status === 'empty') face.append(picture('goat'), element('span', 'verdict', 'New game'));
    else face.append(...describeUnreadable(contents));

    const main = button(
      [element('span', 'file-name', `File ${slot}`), ' ', face],
      () => {
        if ('reason' in contents)
          notices.warn(`File ${slot} cannot be played. Export it to keep a copy, or delete it to use its place.`);
        else app.send({ type: 'chooseFile', slot });
      },
      `file ${contents.status}`,
    );
    const isEmpty = contents.status === 'empty';
    const importer = action('Import', () => pickFile((file) => void importInto(slot, file)));
    const actions = box(
      'div',
      'row',
      isEmpty && first(importer, files.emptySlots.length === slots.length),
      contents.status === 'ok' && action('Copy', () => copy(slot)),
      !isEmpty && action('Export', () => download(`surefoot-file-${slot}.json`, files.at(slot).text)),
      !isEmpty && action('Delete', () => app.send({ type: 'deleteFile', slot })),
    );
    withAttributes(main, { 'data-name': `File ${slot}` });
    return element('div', 'file-column', first(main, contents.status === 'ok'), actions);
  }

  return {
    back,
    draw() {
      const columns = slots.map(column);
      const troubled = slots.map((slot) => files.at(slot)).find(({ trouble }) => trouble);
      const warning = problem(troubled && storageWarning(troubled, 'A file'));
      return card({ title: 'Choose a file', className: 'wide', back }, warning, element('div', 'columns', ...columns));
    },
  };
}

export function deletingScreen({ app, files, strays }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });
  const slot = app.getSnapshot().context.slot ?? 1;
  const confirm = (): void => {
    app.send({ type: 'confirm' });
    // "New game" is now where the file was.
    strays.arrive('choose');
  };
  return {
    back,
    draw() {
      const contents = files.at(slot).read();
      const { percent } = summarize(files.at(slot).value, catalog);
      const loss =
        'reason' in contents
          ? 'This version cannot read it, but it may still hold your progress.'
          : `It is ${percent}% complete. Its times, gems and ghosts go with it.`;
      return card(
        { title: `Delete file ${slot}?`, className: 'narrow' },
        element('p', '', loss),
        note('This cannot be undone. Export it first to keep a copy.'),
        element('div', 'row', first(button('Keep it', back)), button('Delete it', confirm, 'danger')),
      );
    },
  };
}
