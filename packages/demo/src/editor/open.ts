import { LevelError, type LevelDocument } from '@surefoot/levels';
import { readLevels } from '@surefoot/levels/import';
import { decodeImages } from '../import/images.js';
import { mapsAmong, nameOf, Pool, pathOf } from '../import/pool.js';
import { element } from '../play/dom.js';
import { button } from '../shell/menu/widgets.js';
import { droppedFiles } from '../shell/tools/dropped-files.js';
import type { OpenTool, ToolHost } from '../shell/tools/tool.js';
import { Desk, type Opening, type Surroundings } from './desk.js';
import { listDrafts, readDraft, removeDraft } from './draft/format.js';
import { type ImagesKey, keepImages, keptImages } from './draft/images.js';
import { draftToResume, markTab } from './draft/start.js';
import { blankLevel } from './model/blank.js';
import { downloadDraft, showChoices, showOpenDialog } from './panels/open-dialog.js';
import { pickFiles, showDialog } from './panels/part.js';
import type { Images } from './view/picture.js';
import './editor.css';

function storageOrNone(): Storage | undefined {
  try {
    return window.localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

function imagesKey({ draft, bench }: Desk): ImagesKey {
  return [draft.from, JSON.stringify(bench.level.outline.art?.images)];
}

/** Decides which level is on the desk: a draft, one of the game's, or one from files. */
class Editor implements Surroundings, OpenTool {
  readonly storage = storageOrNone();
  private desk: Desk;
  private readonly listening = new AbortController();
  /** A map that could not be read for want of a file which it names. */
  private waiting: { pool: Pool; path: string } | undefined;

  constructor(readonly host: ToolHost) {
    const { subject } = host;
    const drafts = this.storage ? listDrafts(this.storage) : [];
    const wanted = draftToResume(drafts, subject?.level.name);
    for (const { id, head } of drafts)
      if (head?.edits === 0 && id !== wanted?.id) removeDraft(this.storage as Storage, id);
    const read = wanted && this.read(wanted.id);
    const fresh = { level: subject?.level ?? blankLevel(), images: subject?.options?.images };
    this.desk = this.setUp(typeof read === 'object' ? read : fresh);
    if (subject && this.desk.draft.edited && this.desk.draft.from === subject.level.name) {
      const again = button('Open the original', () => this.show(fresh));
      this.desk.notices.warn('open', `This is your draft of ${subject.level.name}.`, again);
    }
    const damaged = typeof read === 'string' ? wanted : drafts.find(({ head }) => !head);
    if (damaged) this.openDraft(damaged.id);
    this.listen(this.listening.signal);
  }

  resume(): void {
    this.desk.resume();
  }

  dispose(): void {
    this.listening.abort();
    this.desk.draft.leave();
    this.desk.dispose();
  }

  readonly exit = (): void => this.leaveFor(() => this.host.close());

  readonly showOpen = (): void =>
    showOpenDialog(this.desk.element, {
      storage: this.storage,
      currentDraft: this.desk.draft.id,
      openLevel: (level) => this.show({ level }),
      openDraft: (id) => this.openDraft(id),
      openFiles: this.openFiles,
      onRoom: () => {
        this.desk.draft.save();
        this.desk.refresh();
      },
    });

  readonly openFiles = (files: readonly File[]): void => this.reporting(this.take(files));

  private listen(signal: AbortSignal): void {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') this.reporting(droppedFiles(event.dataTransfer).then((files) => this.take(files)));
    };
    this.host.element.addEventListener('dragover', onDrag);
    this.host.element.addEventListener('drop', onDrag);
    window.addEventListener('beforeunload', (event) => this.desk.wouldLoseWork && event.preventDefault(), { signal });
    window.addEventListener('pagehide', () => markTab(this.desk.draft.id), { signal });
  }

  private setUp(opening: Opening): Desk {
    const desk = new Desk(this, opening);
    this.host.element.append(desk.element);
    desk.board.measure();
    desk.board.focus();
    if (opening.images || !opening.draft) this.useImages(desk, opening.images ?? []);
    else if (opening.level.art)
      void keptImages(imagesKey(desk)).then((images) => desk === this.desk && this.useImages(desk, images));
    return desk;
  }

  private useImages(desk: Desk, images: Images): void {
    const missing = desk.bench.level.outline.art?.images.filter((_, index) => !images[index]) ?? [];
    desk.board.show(images);
    if (this.storage && images.some(Boolean)) {
      keepImages(
        imagesKey(desk),
        images,
        listDrafts(this.storage).map(({ head }) => head?.from ?? ''),
      );
    }
    if (missing.length === 0) return desk.notices.clear('images');
    const names = missing.slice(0, 3).map(({ path }) => nameOf(path));
    const add = button('Add the images…', () => pickFiles('image/*', this.openFiles));
    const more = missing.length > names.length ? ` and ${missing.length - names.length} more` : '';
    desk.notices.warn('images', `Missing images: ${names.join(', ')}${more}. Their tiles are kept.`, add);
  }

  private leaveFor(next: () => void): void {
    if (!this.desk.wouldLoseWork) return next();
    showDialog(this.desk.element, 'Your changes are not kept', (close) => {
      const then = (action: () => void) => (): void => {
        close();
        action();
      };
      const choices = [
        button(
          'Save a file',
          then(() => this.desk.save()),
          'primary',
        ),
        button('Discard them', then(next)),
      ];
      return [element('p', '', 'The browser could not store the draft.'), element('div', 'editor-row', ...choices)];
    });
  }

  private show(opening: Opening): void {
    this.leaveFor(() => {
      const old = this.desk;
      old.draft.leave();
      old.dispose();
      this.desk = this.setUp(opening);
    });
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
    this.desk.notices.warn('draft', `A draft cannot be opened. ${read} It is kept as it is, under Open.`, keep);
  }

  private reporting(work: Promise<void>): void {
    work.catch((error: Error) => {
      const missing = error instanceof LevelError ? error.missingFile : undefined;
      if (!missing) this.waiting = undefined;
      const actions = missing ? [button(`Choose ${nameOf(missing)}…`, () => pickFiles('', this.openFiles))] : [];
      this.desk.notices.warn('open', error.message, ...actions);
    });
  }

  /** Files with a map among them open it. Others complete the map that is waiting, or the open level's art. */
  private async take(files: readonly File[]): Promise<void> {
    const [first] = files;
    const maps = await mapsAmong(files);
    const pool = Pool.empty.with(files);
    const choose = (index: number): void => this.reporting(this.openMap(pool, maps[index] as string));
    if (maps.length > 1) showChoices(this.desk.element, 'Which map?', maps, choose);
    else if (maps.length === 1) choose(0);
    else if (this.waiting) await this.openMap(this.waiting.pool.with(files), this.waiting.path);
    // With no map among them, the reader says what the first file is instead.
    else if (first && !(await this.addImages(pool))) await this.openMap(pool, pathOf(first));
  }

  private async addImages(pool: Pool): Promise<boolean> {
    const { desk } = this;
    const found = await decodeImages(desk.bench.level.outline.art, pool, '');
    if (desk !== this.desk || !found.some(Boolean)) return false;
    this.useImages(
      desk,
      found.map((image, index) => image ?? desk.board.swatches.images[index]),
    );
    return true;
  }

  private async openMap(pool: Pool, path: string): Promise<void> {
    this.waiting = { pool, path };
    const levels = await readLevels(path, (file) => pool.read(file));
    this.waiting = undefined;
    const openOne = async (level: LevelDocument): Promise<void> => {
      const images = await decodeImages(level.art, pool, path);
      if (!this.listening.signal.aborted) this.show({ level, images });
    };
    const choose = (index: number): void => this.reporting(openOne(levels[index] as LevelDocument));
    if (levels.length > 1)
      showChoices(
        this.desk.element,
        'Which level?',
        levels.map(({ name }) => name),
        choose,
      );
    else choose(0);
  }
}

/** The level editor, on the level that was being played, or else on the last draft. */
export function open(host: ToolHost): OpenTool {
  return new Editor(host);
}
