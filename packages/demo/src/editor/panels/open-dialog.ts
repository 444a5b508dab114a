import type { LevelDocument } from '@surefoot/levels';
import { shippedLevel, shippedNumbers } from '@surefoot/levels/shipped';
import { element } from '../../play/dom.js';
import { download } from '../../saves/transfer.js';
import { button } from '../../shell/menu/widgets.js';
import { type DraftStorage, draftEntries, type ListedDraft, listDrafts, removeDraft } from '../draft/format.js';
import { blankLevel } from '../model/blank.js';
import { named, pickFiles, showDialog } from './part.js';

/** What there is to open, and how. */
export interface Library {
  readonly storage: DraftStorage | undefined;
  readonly currentDraft: string | undefined;
  openLevel(level: LevelDocument): void;
  openDraft(id: string): void;
  openFiles(files: readonly File[]): void;
  /** A draft has been deleted, so there may be room again. */
  onRoom(): void;
}

/** All that is stored of a draft, for one that the editor cannot read. */
export function downloadDraft(storage: DraftStorage, id: string): void {
  download(`surefoot-draft-${id}.json`, JSON.stringify(draftEntries(storage, id), null, 2));
}

function draftRow(library: Library, storage: DraftStorage, { id, head }: ListedDraft, close: () => void): HTMLElement {
  const name = head?.name ?? 'Unreadable draft';
  const when = head ? new Date(head.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }) : '';
  const isCurrent = id === library.currentDraft;
  const open = button([element('span', '', name), element('small', '', isCurrent ? 'open now' : when)], () => {
    close();
    if (!isCurrent) library.openDraft(id);
  });
  const remove = button('Delete', () => {
    if (remove.textContent === 'Delete')
      return void Object.assign(remove, { textContent: 'For good?', ariaLabel: `Delete ${name} for good` });
    removeDraft(storage, id);
    row.remove();
    library.onRoom();
  });
  const row = element('div', 'editor-draft', open, ...(isCurrent ? [] : [named(remove, `Delete ${name}`)]));
  return row;
}

export function showOpenDialog(parent: HTMLElement, library: Library): void {
  const { storage } = library;
  showDialog(parent, 'Open a level', (close) => {
    const choice = (label: Parameters<typeof button>[0], level: () => LevelDocument): HTMLElement =>
      button(label, () => {
        close();
        library.openLevel(level());
      });
    const take = (files: File[]): void => {
      close();
      library.openFiles(files);
    };
    const shipped = shippedNumbers.map((number) => {
      const level = shippedLevel(number);
      return choice([element('b', '', number), ' ', level.name], () => level);
    });
    const drafts = storage
      ? listDrafts(storage)
          .filter(({ head }) => head?.edits !== 0)
          .map((it) => draftRow(library, storage, it, close))
      : [];
    return [
      element(
        'div',
        'editor-row',
        button('Choose files…', () => pickFiles('', take), 'primary'),
        choice('New level', blankLevel),
      ),
      element(
        'p',
        'editor-note',
        'A saved or text level, or a Tiled or LDtk map with its tilesets and images. You can drop them on the editor too.',
      ),
      element('h3', '', 'The game’s levels'),
      element('div', 'editor-choices', ...shipped),
      ...(drafts.length > 0 ? [element('h3', '', 'Drafts in this browser'), ...drafts] : []),
    ];
  });
}

/** Asks which of several maps, or of a file's levels, to open. */
export function showChoices(
  parent: HTMLElement,
  title: string,
  names: readonly string[],
  choose: (index: number) => void,
): void {
  showDialog(parent, title, (close) => {
    const buttons = names.map((name, index) =>
      button(name, () => {
        close();
        choose(index);
      }),
    );
    return [element('div', 'editor-choices', ...buttons)];
  });
}
