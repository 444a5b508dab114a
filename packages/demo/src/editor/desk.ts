import { SurefootError } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import { gameOptionsFor, type LevelDocument, writeLevelJson } from '@surefoot/levels';
import { demoAbilities } from '../import/abilities.js';
import { element } from '../play/dom.js';
import type { Driver } from '../play/session.js';
import type { Pen } from '../render/pen.js';
import { download } from '../saves/transfer.js';
import { button } from '../shell/menu/widgets.js';
import type { ToolHost } from '../shell/tools/tool.js';
import { dotWays } from '../solve/marks.js';
import { playbackOf } from '../solve/playback.js';
import type { Way } from '../solve/ways.js';
import { commandsFor } from './commands.js';
import { Draft, type DraftStatus } from './draft/draft.js';
import type { DraftStorage, Head } from './draft/format.js';
import { listenToKeys } from './keyboard.js';
import { EditedLevel } from './model/edited-level.js';
import { startPoint } from './model/start-point.js';
import { CheckPanel } from './panels/check.js';
import { showShortcuts } from './panels/command-buttons.js';
import { pendingField } from './panels/fields.js';
import { JumpsPanel } from './panels/jumps.js';
import { layOut } from './panels/layout.js';
import { Notices } from './panels/notices.js';
import { type Part, pickFiles } from './panels/part.js';
import { showShapesDialog } from './panels/shapes-dialog.js';
import { Workbench } from './tools/workbench.js';
import { Board } from './view/board.js';
import type { Images } from './view/picture.js';
import { Trail } from './view/trail.js';

/** A level to work on. */
export interface Opening {
  readonly level: LevelDocument;
  readonly images?: Images | undefined;
  /** The stored draft that it was read from. */
  readonly draft?: { readonly id: string; readonly head: Head };
}

/** What a desk asks of the editor that it is in. */
export interface Surroundings {
  readonly host: ToolHost;
  readonly storage: DraftStorage | undefined;
  showOpen(): void;
  takeFiles(files: readonly File[]): void;
  exit(): void;
}

const troubles: Readonly<Record<Exclude<DraftStatus, 'kept'>, string>> = {
  taken: 'Another tab has changed or deleted this draft, so the level as you see it here is not kept.',
  full: 'The browser’s storage is full, so your latest changes are not in the draft. Save a file, or delete old drafts under Open.',
  blocked: 'The browser allows no storage here, so there is no draft. Save a file before you leave.',
};

/** One level open in the editor, with its history, draft, view and panels. */
export class Desk {
  readonly element = element('div', 'editor');
  readonly notices = new Notices();
  readonly bench: Workbench;
  readonly draft: Draft;
  readonly board: Board;
  private readonly check: CheckPanel;
  private readonly jumps: JumpsPanel;
  /** Draws the way that is being watched in the game. */
  private marks: ((pen: Pen) => void) | undefined;
  private readonly page: Part;
  private readonly listening = new AbortController();
  private shownStatus: DraftStatus = 'kept';
  private readonly trail = new Trail();
  /** Whether the level needs no draft: it is as it came, or as it was last saved to a file. */
  private isSaved: boolean;

  constructor(
    private readonly around: Surroundings,
    { level, draft }: Opening,
  ) {
    const edited = new EditedLevel(level);
    // The draft hears of a step first, so that the panels show how storing it went.
    this.draft = new Draft(around.storage, edited, draft);
    this.isSaved = !this.draft.edited;
    edited.watch({ settled: () => void (this.isSaved = false) });
    const bench = new Workbench(edited);
    const board = new Board(bench);
    [this.bench, this.board] = [bench, board];
    this.check = new CheckPanel(bench, board, {
      watch: (checked, driver) => this.preview(() => checked, driver),
      // Each step of the history clears the check too.
      onClear: () => this.trail.clear(),
    });
    this.jumps = new JumpsPanel(bench, board, (searched, way) => this.watch(searched, way));
    const commands = commandsFor(bench, board, {
      open: around.showOpen,
      save: () => this.save(),
      play: (fromCursor) => this.play(fromCursor),
      check: () => void this.check.run(),
      exit: around.exit,
      help: () => showShortcuts(this.element, commands),
    });
    this.page = layOut({
      bench,
      board,
      commands,
      draft: this.draft,
      root: this.element,
      notices: this.notices.element,
      check: this.check.element,
      jumps: this.jumps,
      addShapes: () => showShapesDialog(this.element, bench, (text) => this.notices.say(text)),
      addImages: () => pickFiles('image/*', around.takeFiles),
    });
    this.element.append(this.page.element);
    listenToKeys(this.element, bench, board, commands, this.listening.signal);
    const onStorage = (): void => {
      this.draft.verify();
      if (this.draft.status !== this.shownStatus) this.refresh();
    };
    window.addEventListener('storage', onStorage, { signal: this.listening.signal });
    board.overlays.add((pencil) => this.trail.draw(pencil));
    bench.onChange(() => this.refresh());
    this.refresh();
  }

  /** Whether there are changes that neither the draft nor a saved file holds. It first applies what is being typed. */
  wouldLoseWork(): boolean {
    pendingField()?.commit();
    return this.draft.status !== 'kept' && !this.isSaved;
  }

  refresh(): void {
    const { status } = this.draft;
    if (status === 'kept') this.notices.clear('storage');
    else if (status !== this.shownStatus) {
      const remedy =
        status === 'taken'
          ? button('Keep it as a new draft', () => this.keepDraft())
          : button('Save a file', () => this.save());
      this.notices.warn('storage', troubles[status], [remedy]);
    }
    this.shownStatus = status;
    this.page.refresh?.();
  }

  /** Tries again to store a draft that is not kept. */
  keepDraft(): void {
    if (this.draft.status !== 'kept') this.draft.save();
    this.refresh();
  }

  /** The designer has chosen to lose what is not kept. */
  giveUp(): void {
    this.isSaved = true;
  }

  /** The draft stays: a page cannot tell whether its download was cancelled. */
  save(): void {
    const level = this.bench.level.toDocument();
    const stem =
      level.name
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join('-')
        .slice(0, 80) ?? 'level';
    download(`${stem}.surefoot.json`, writeLevelJson(level));
    this.isSaved = true;
    this.notices.say(`Saving ${stem}.surefoot.json`);
  }

  /** A test play has ended. */
  resume(): void {
    this.leaveGame();
    this.board.redraw();
    this.board.focus();
  }

  dispose(): void {
    this.leaveGame();
    this.jumps.dispose();
    this.listening.abort();
    this.check.clear();
    this.board.dispose();
    this.element.remove();
  }

  private play(fromCursor: boolean): void {
    const { level, pointer } = this.bench;
    this.preview(() => {
      const document = level.toDocument();
      const { width = this.bench.unit, height = this.bench.unit } = gameOptionsFor(
        document,
        demoAbilities(document),
      ).tuning;
      const spawn = fromCursor && pointer && startPoint(level, pointer, { width, height });
      return spawn ? { ...document, spawn } : document;
    });
  }

  private watch(searched: LevelDocument, way: Way): void {
    const { hud, renderer } = this.around.host.session;
    const { level, game, driver, caption } = playbackOf(searched, demoAbilities(searched), way);
    this.preview(() => level, driver, game);
    this.marks = (pen) => dotWays(pen, [way]);
    renderer.overlays.add(this.marks);
    hud.say(`${caption}. Esc goes back`, 3);
  }

  private leaveGame(): void {
    this.trail.stop();
    if (this.marks) this.around.host.session.renderer.overlays.delete(this.marks);
  }

  private preview(level: () => LevelDocument, driver?: Driver, game?: Game): void {
    const { host } = this.around;
    try {
      const played = level();
      host.preview(played, { images: this.board.swatches.images, ...demoAbilities(played), game }, driver);
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      return this.notices.warn('play', `The level cannot be played. ${error.message}`);
    }
    this.notices.clear('play');
    host.session.hud.say('Esc goes back to the editor', 2);
    this.trail.follow(host.session);
  }
}
