import { type LevelDocument, LevelError } from '@surefoot/levels';
import { decodeImages } from '../import/images.js';
import { type Batch, Inbox, levelsOf, mapsAmong, nameOf, Pool } from '../import/pool.js';
import { button } from '../shell/menu/widgets.js';
import type { Desk, Opening } from './desk.js';
import { showChoices } from './panels/open-dialog.js';
import { pickFiles } from './panels/part.js';
import type { Images } from './view/picture.js';

/** Where files go once they are read. */
export interface Recipient {
  readonly desk: Desk;
  show(opening: Opening): void;
  useImages(images: Images): void;
}

/** Reads the files that are chosen or dropped: a map to open, a part that it lacks, or the open level's images. */
export class IncomingFiles {
  private readonly inbox = new Inbox<Batch>();

  constructor(private readonly editor: Recipient) {}

  take(files: readonly File[]): void {
    this.editor.desk.notices.clear('open');
    this.reporting(this.sort(files));
  }

  /** Gives up the map that lacks a file, if there is one. */
  stopWaiting(): void {
    this.inbox.stopWaiting();
    this.editor.desk.notices.clear('missing');
  }

  private reporting(work: Promise<void>): void {
    work.catch((error: Error) => this.editor.desk.notices.warn('open', error.message));
  }

  private async sort(files: readonly File[]): Promise<void> {
    if ((await mapsAmong(files)).length > 0) this.stopWaiting();
    else if (!this.inbox.asksFor(files) && (await this.addImages(files))) return;
    const batch = await this.inbox.take(files);
    if (batch.maps.length <= 1) return this.read(batch);
    showChoices(this.editor.desk.element, 'Which map?', batch.maps, (index) => {
      const path = batch.maps[index] as string;
      this.reporting(this.read({ pool: batch.pool, maps: [path], path }));
    });
  }

  /** Returns whether any of the files is an image of the open level. */
  private async addImages(files: readonly File[]): Promise<boolean> {
    const { desk } = this.editor;
    const found = await decodeImages(desk.bench.level.outline.art, Pool.empty.with(files), '');
    if (desk !== this.editor.desk || !found.some(Boolean)) return false;
    this.editor.useImages(found.map((image, index) => image ?? desk.board.swatches.images[index]));
    return true;
  }

  private async read(batch: Batch): Promise<void> {
    let levels: LevelDocument[];
    try {
      levels = await levelsOf(batch);
    } catch (error) {
      this.inbox.settle(batch, error);
      if (error instanceof LevelError && error.missingFile) return this.askFor(error.missingFile, error);
      if (!this.inbox.isWaiting) this.stopWaiting();
      throw error;
    }
    this.stopWaiting();
    const open = async (level: LevelDocument): Promise<void> =>
      this.editor.show({ level, images: await decodeImages(level.art, batch.pool, batch.path) });
    const choose = (index: number): void => this.reporting(open(levels[index] as LevelDocument));
    const names = levels.map(({ name }) => name);
    if (levels.length > 1) showChoices(this.editor.desk.element, 'Which level?', names, choose);
    else choose(0);
  }

  private askFor(path: string, { file = '', reason }: LevelError): void {
    this.editor.desk.notices.warn(
      'missing',
      `${nameOf(file)}: ${reason} Drop or choose ${nameOf(path)} to go on.`,
      [button(`Choose ${nameOf(path)}…`, () => pickFiles('', (files) => this.take(files)))],
      () => this.stopWaiting(),
    );
  }
}
