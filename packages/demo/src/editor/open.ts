import { LevelError } from '@surefoot/levels';
import { nameOf } from '../import/pool.js';
import { element } from '../play/dom.js';
import { button } from '../shell/menu/widgets.js';
import type { OpenTool, ToolHost } from '../shell/tools/tool.js';
import { Desk, type Opening, type Surroundings } from './desk.js';
import { listDrafts, readDraft, removeDraft } from './draft/format.js';
import { type ImagesKey, keepImages, keptImages } from './draft/images.js';
import { draftBeforeReload, draftsOf, markTab } from './draft/start.js';
import { IncomingFiles, type Recipient } from './files.js';
import { blankLevel } from './model/blank.js';
import { pendingField } from './panels/fields.js';
import { downloadDraft, showOpenDialog } from './panels/open-dialog.js';
import { pickFiles, showDialog } from './panels/part.js';
import type { Images } from './view/picture.js';
import './editor.css';
import './small-screens.css';

function storageOrNone(): Storage | undefined {
  try {
    return window.localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

function imagesKey(level: string, { bench }: Desk): ImagesKey {
  return [level, JSON.stringify(bench.level.outline.art?.images)];
}

/** Decides which level is on the desk: a draft, one of the game's, or one from files. */
class Editor implements Surroundings, Recipient, OpenTool {
  readonly storage = storageOrNone();
  desk!: Desk;
  private readonly listening = new AbortController();
  private readonly files = new IncomingFiles(this);

  constructor(readonly host: ToolHost) {
    const { storage } = this;
    const { subject } = host;
    const drafts = storage ? listDrafts(storage) : [];
    const { own, namesake } = (storage && subject && draftsOf(storage, subject.level)) ?? {};
    // Only the address gives an argument, so from a menu this is no reload.
    const reloaded = host.argument === undefined ? undefined : draftBeforeReload(drafts);
    const wanted = reloaded ?? (subject ? own : drafts.find(({ head }) => head && head.edits > 0));
    for (const { id, head } of drafts) if (head?.edits === 0 && id !== wanted?.id) removeDraft(storage as Storage, id);
    const read = wanted && this.read(wanted.id);
    const fresh = { level: subject?.level ?? blankLevel(), images: subject?.options?.images };
    this.setUp(typeof read === 'object' ? read : fresh);
    if (typeof read === 'object' && own && wanted?.id === own.id) {
      const again = button('Open the original', () => this.show(fresh));
      this.desk.notices.warn('open', `This is your draft of ${fresh.level.name}.`, [again]);
    } else if (namesake && !wanted) {
      const text = `You have a draft of another level, or another version, named ${fresh.level.name}.`;
      this.desk.notices.warn('open', text, [button('Open that draft', () => this.openDraft(namesake.id))]);
    }
    const damaged = typeof read === 'string' ? wanted : drafts.find(({ head }) => !head);
    if (damaged) this.openDraft(damaged.id);
    this.listen(this.listening.signal);
  }

  mayClose(): boolean {
    return this.mayLeave(() => this.host.close());
  }

  resume(): void {
    this.desk.resume();
  }

  dispose(): void {
    this.listening.abort();
    this.desk.draft.leave();
    this.desk.dispose();
  }

  readonly exit = (): void => {
    if (this.mayClose()) this.host.close();
  };

  readonly showOpen = (): void =>
    showOpenDialog(this.desk.element, {
      storage: this.storage,
      currentDraft: this.desk.draft.id,
      openLevel: (level) => this.show({ level }),
      openDraft: (id) => this.openDraft(id),
      openFiles: this.takeFiles,
      onRoom: () => this.desk.keepDraft(),
    });

  readonly takeFiles = (files: readonly File[]): void => this.files.take(files);

  show(opening: Opening): void {
    const replace = (): void => {
      this.files.stopWaiting();
      this.desk.draft.leave();
      this.desk.dispose();
      this.setUp(opening);
    };
    if (!this.listening.signal.aborted && this.mayLeave(replace)) replace();
  }

  useImages(images: Images): void {
    const { desk, storage } = this;
    const missing = desk.bench.level.outline.art?.images.filter((_, index) => !images[index]) ?? [];
    desk.board.show(images);
    if (storage && images.some(Boolean)) {
      const inUse = listDrafts(storage).map(({ head }) => head?.fingerprint ?? head?.from ?? '');
      keepImages(imagesKey(desk.draft.fingerprint, desk), images, inUse);
    }
    if (missing.length === 0) return desk.notices.clear('images');
    const names = missing.slice(0, 3).map(({ path }) => nameOf(path));
    const add = button('Add the images…', () => pickFiles('image/*', this.takeFiles));
    const more = missing.length > names.length ? ` and ${missing.length - names.length} more` : '';
    desk.notices.warn('images', `Missing images: ${names.join(', ')}${more}. Their tiles are kept.`, [add]);
  }

  private listen(signal: AbortSignal): void {
    window.addEventListener('beforeunload', (event) => this.desk.wouldLoseWork() && event.preventDefault(), { signal });
    // A phone may close a hidden page with no other warning.
    document.addEventListener('visibilitychange', () => document.hidden && pendingField()?.commit(), { signal });
    window.addEventListener('pagehide', () => markTab(this.desk.draft.id), { signal });
  }

  private setUp(opening: Opening): void {
    const desk = new Desk(this, opening);
    this.desk = desk;
    this.host.element.append(desk.element);
    desk.board.measure();
    desk.board.focus();
    if (opening.images || !opening.draft) this.useImages(opening.images ?? []);
    else if (opening.level.art) {
      const { fingerprint, from } = opening.draft.head;
      void keptImages(imagesKey(fingerprint ?? from, desk)).then(
        (images) => desk === this.desk && this.useImages(images),
      );
    }
  }

  /** If leaving the level would lose work, this asks first, and calls `leave` only if the work is given up. */
  private mayLeave(leave: () => void): boolean {
    const { desk } = this;
    if (!desk.wouldLoseWork()) return true;
    showDialog(desk.element, 'Your changes are not kept', (close) => {
      const save = (): void => {
        close();
        desk.save();
      };
      const discard = (): void => {
        close();
        desk.giveUp();
        leave();
      };
      return [
        element('p', '', 'They are in no draft and no file.'),
        element('div', 'editor-row', button('Save a file', save, 'primary'), button('Discard them', discard)),
      ];
    });
    return false;
  }

  /** The draft, or why it cannot be read. */
  private read(id: string): Opening | string {
    try {
      const { level, head } = readDraft(this.storage as Storage, id);
      return { level, draft: { id, head } };
    } catch (error) {
      return error instanceof LevelError ? error.reason : (error as Error).message;
    }
  }

  private openDraft(id: string): void {
    const read = this.read(id);
    if (typeof read === 'object') return this.show(read);
    const keep = button('Download it', () => downloadDraft(this.storage as Storage, id));
    this.desk.notices.warn('draft', `A draft cannot be opened. ${read} It is kept as it is, under Open.`, [keep]);
  }
}

/** The level editor, on the level that was being played, or else on the last draft. */
export function open(host: ToolHost): OpenTool {
  return new Editor(host);
}
