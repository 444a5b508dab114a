import { element } from '../play/dom.js';
import type { Session } from '../play/session.js';
import { type Pace, startSession } from '../play/start.js';
import { SaveFiles, slots } from '../saves/files.js';
import type { Save } from '../saves/save.js';
import type { StorageSource, Stored } from '../saves/stored.js';
import { Preferences } from '../settings/preferences.js';
import { settingsFormat } from '../settings/settings.js';
import { addressOf, followAddress } from './address.js';
import type { Ledger } from './attempt.js';
import { Attention } from './attention.js';
import { BrowserHistory } from './browser-history.js';
import { catalog, isOpen, levelNumbered, levelNumbers, openWorld } from './catalog.js';
import { Director } from './director.js';
import {
  type AppActor,
  type AppWorld,
  createAppActor,
  depthOf,
  isInLevel,
  type ScreenName,
  screenOf,
} from './machine.js';
import { Menus, type Screen } from './menu/menus.js';
import { button } from './menu/widgets.js';
import { Notices, storageWarning } from './notices.js';
import { Presses } from './presses.js';
import { debugScreen } from './screens/debug.js';
import { deletingScreen, filesScreen } from './screens/files.js';
import { levelsScreen } from './screens/levels.js';
import { pauseScreen } from './screens/pause.js';
import { resultsScreen } from './screens/results.js';
import { settingsScreen } from './screens/settings.js';
import { titleScreen } from './screens/title.js';
import type { Shell } from './shell.js';
import { Strays } from './strays.js';
import { Toolbox } from './tools/toolbox.js';
import { TouchControls } from './touch-controls.js';
import './styles/layout.css';
import './styles/widgets.css';
import './styles/card.css';
import './styles/title.css';
import './styles/select.css';
import './styles/screens.css';
import './styles/map.css';
import './styles/small-screens.css';
import './styles/touch.css';

const screens: Partial<Record<ScreenName, (shell: Shell, from: ScreenName | undefined) => Screen>> = {
  title: titleScreen,
  files: filesScreen,
  deleting: deletingScreen,
  levels: levelsScreen,
  paused: pauseScreen,
  results: resultsScreen,
  settings: settingsScreen,
  debug: debugScreen,
};

/** Screens that give the focus back to the control that opened them. */
const detours: readonly ScreenName[] = ['settings', 'debug', 'open', 'deleting'];

const pictureLost =
  'The browser took the picture away, so the game is waiting. If it does not come back, reload the page.';

const storage: StorageSource = () => localStorage;

/** Joins the machine to the session, the saves and the page. */
class App implements Shell {
  readonly files = new SaveFiles(storage);
  readonly menus = new Menus();
  readonly notices = new Notices();
  readonly strays = new Strays();
  readonly toolbox = new Toolbox(this, () => this.history?.update());
  readonly director: Director;
  readonly preferences: Preferences;
  readonly app: AppActor;
  private readonly touch: TouchControls;
  private readonly attention: Attention;
  private readonly history: BrowserHistory | undefined;
  private readonly leave = button('Pause', () => this.app.send({ type: 'pause' }), 'leave');
  private screen: ScreenName | undefined;

  constructor(
    private readonly root: HTMLElement,
    readonly session: Session,
  ) {
    this.touch = new TouchControls(session);
    this.director = new Director(session, settingsFormat.empty, (type) => this.app.send({ type }));
    this.attention = new Attention(session.renderer.stage.canvas, () => this.onAttentionLost());
    this.preferences = new Preferences(storage, session, (settings) => {
      this.director.use(settings);
      this.menus.refresh();
    });
    this.app = createAppActor(this.world());
    const corner = element('div', 'corner', ...this.toolbox.switches(), this.leave);
    root.append(this.touch.element, this.menus.element, corner);
    document.body.append(this.notices.element);
    new Presses(root, this);
    this.listen();
    this.preferences.apply();
    this.app.subscribe(() => {
      this.show(screenOf(this.app));
      this.history?.update();
    });
    this.app.start();
    this.showDevice();
    followAddress(location.search, this);
    this.history = new BrowserHistory({
      depth: () => depthOf(this.app),
      address: (old) => addressOf(this, old),
      back: () => this.stepBack(),
      forward: (query) => this.stepForward(query),
    });
    this.history.update();
    const { stored } = this.preferences;
    if ('reason' in stored.read()) this.notices.warnOnce(storageWarning(stored, 'The settings file'));
  }

  /** The autopilot goes on behind any menu. The player's own level waits behind one, and while they cannot play. */
  get pace(): Pace {
    const { screen, attention, session } = this;
    if (this.toolbox.coversGame || this.director.isWaiting) return 'hidden';
    if (this.director.isOnAutopilot) return 'running';
    const moves = screen === 'playing' || screen === 'previewing' || screen === 'results';
    // What a driver plays is only watched, which needs no focus.
    const waits = attention.lacks === 'picture' || (attention.lacks === 'focus' && !session.driven);
    return moves && !waits ? 'running' : 'frozen';
  }

  private world(): AppWorld {
    const { files, director } = this;
    return {
      levels: levelNumbers,
      isNewPlayer: () => files.emptySlots.length === slots.length,
      statusOf: (slot) => files.at(slot).read().status,
      isUnlocked: (slot, level) => isOpen(files.at(slot).value, level),
      erase: (slot) => files.at(slot).erase(),
      startLevel: (number, slot) => {
        const entry = levelNumbered(number);
        const file = slot && files.at(slot);
        // Makes a new file real, and shows at once whether it can be written.
        file?.update((save) => save);
        const ledger = file && { file, level: number };
        if (entry) director.play({ level: entry.level }, ledger);
        else void this.explore(ledger);
      },
      restartLevel: () => director.restart(),
      resumeLevel: () => this.session.loop.resume(),
      startAutopilot: () => director.startAutopilot(),
    };
  }

  /** Plays the world of rooms, from where the file has it. */
  private async explore(ledger: Ledger | undefined): Promise<void> {
    const { root, director, notices, app } = this;
    root.classList.add('waiting');
    try {
      const trouble = await director.playWhenLoaded(openWorld.load(), ledger);
      if (trouble) notices.warn(trouble);
      this.menus.refresh();
    } catch (error) {
      console.warn(error);
      app.send({ type: 'pause' });
      app.send({ type: 'quit' });
      notices.warn(`${openWorld.name} could not be loaded. Check the connection, and reload the page.`);
    } finally {
      root.classList.remove('waiting');
    }
  }

  private listen(): void {
    const { session } = this;
    session.controls.onPress(() => this.showDevice());
    window.addEventListener('pointerdown', ({ pointerType }) => {
      if (pointerType !== 'touch') return;
      session.device = 'touch';
      this.showDevice();
    });
    window.addEventListener('storage', ({ key, newValue }) =>
      this.onOtherTab(({ key: own }) => newValue === null && (key === null || key === own)),
    );
    // A page that the browser kept for its Back button has heard nothing meanwhile.
    window.addEventListener('pageshow', ({ persisted }) => {
      if (persisted) this.onOtherTab((file) => file.read().status === 'empty');
    });
    window.addEventListener('pagehide', () => this.director.attempt?.flush());
    session.renderer.stage.canvas.addEventListener('webglcontextrestored', () => this.notices.clear());
  }

  /** Another tab may have changed a save or the settings. */
  private onOtherTab(wasDeleted: (file: Stored<Save>) => boolean): void {
    const { slot } = this.app.getSnapshot().context;
    const deleted = slots.filter((it) => wasDeleted(this.files.at(it)));
    for (const it of deleted) this.files.at(it).dropUnwritten();
    if (slot && deleted.includes(slot)) {
      this.director.attempt?.stopSaving();
      this.app.send({ type: 'loseFile' });
      this.notices.warn(`File ${slot} was deleted in another tab, so nothing more is saved to it.`);
    }
    // This also draws the menu again.
    this.preferences.apply();
  }

  private onAttentionLost(): void {
    // A preview has no pause menu, and a level that a tool has stopped needs none.
    if (this.screen === 'playing' && !this.session.loop.paused) this.app.send({ type: 'pause' });
    if (this.attention.lacks === 'picture') this.notices.warn(pictureLost);
  }

  private stepBack(): void {
    const { app, screen } = this;
    if (screen === 'open') this.toolbox.askToClose();
    else if (screen === 'playing') app.send({ type: 'pause' });
    else app.send({ type: screen === 'paused' || screen === 'results' ? 'quit' : 'back' });
  }

  private stepForward(query: string): void {
    if (this.screen === 'open' || this.screen === 'previewing') return;
    if (query !== addressOf(this, query)) followAddress(query, this);
    else if (this.screen === 'paused') this.app.send({ type: 'back' });
  }

  private showDevice(): void {
    this.root.dataset.device = this.session.device;
  }

  private show(screen: ScreenName): void {
    const { session, notices, screen: previous } = this;
    if (screen === previous) return;
    this.screen = screen;
    const inLevel = isInLevel(screen);
    this.root.dataset.screen = screen;
    this.root.classList.toggle('in-level', inLevel);
    this.leave.textContent = screen === 'previewing' ? 'Back' : 'Pause';
    session.controls.enabled = inLevel;
    session.hud.element.hidden = !inLevel;
    this.touch.update();
    this.director.attempt?.flush();
    notices.clear();
    // The results come by themselves, while the player may still be jumping.
    this.strays.arrive(screen === 'results' && previous === 'playing' ? 'play' : undefined);

    if (screen === 'open' || screen === 'previewing') this.toolbox.showVisit();
    else this.menus.show(screen, screens[screen]?.(this, previous), previous && detours.includes(previous));

    const { slot } = this.app.getSnapshot().context;
    if (slot && screen === 'playing') notices.warnOnce(storageWarning(this.files.at(slot), `File ${slot}`));
    if (this.attention.lacks === 'picture') notices.warn(pictureLost);
  }
}

/** Starts the game in `stage`, with its menus and touch controls over it in `root`. */
export function startApp(root: HTMLElement, stage: HTMLElement): void {
  const [first] = catalog;
  // The pace is first asked for on the next animation frame, when the app exists.
  const session: Session | undefined = first && startSession(stage, first.level, () => app.pace);
  if (!session) return;
  const app = new App(root, session);
}
