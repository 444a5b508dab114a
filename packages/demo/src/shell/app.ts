import { element } from '../play/dom.js';
import type { Session } from '../play/session.js';
import { type Pace, startSession } from '../play/start.js';
import { SaveFiles, slots } from '../saves/files.js';
import { isUnlocked } from '../saves/progress.js';
import type { StorageSource } from '../saves/stored.js';
import { Preferences } from '../settings/preferences.js';
import { settingsFormat } from '../settings/settings.js';
import { followAddress } from './address.js';
import { catalog, levelNumbered } from './catalog.js';
import { Director } from './director.js';
import { type AppActor, type AppWorld, createAppActor, isInLevel, type ScreenName, screenOf } from './machine.js';
import { Menus, type Screen } from './menu/menus.js';
import { picture } from './menu/pictures.js';
import { button } from './menu/widgets.js';
import { Notices, storageWarning } from './notices.js';
import { debugScreen } from './screens/debug.js';
import { deletingScreen, filesScreen } from './screens/files.js';
import { levelsScreen } from './screens/levels.js';
import { pauseScreen } from './screens/pause.js';
import { resultsScreen } from './screens/results.js';
import { settingsScreen } from './screens/settings.js';
import { titleScreen } from './screens/title.js';
import type { Shell } from './shell.js';
import { Toolbox } from './tools/toolbox.js';
import { TouchControls } from './touch-controls.js';
import './styles/layout.css';
import './styles/widgets.css';
import './styles/card.css';
import './styles/title.css';
import './styles/select.css';
import './styles/screens.css';
import './styles/small-screens.css';
import './styles/touch.css';

const screens: Partial<Record<ScreenName, (shell: Shell) => Screen>> = {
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

const storage: StorageSource = () => localStorage;

/** Joins the machine to the session, the saves and the page. */
class App implements Shell {
  readonly files = new SaveFiles(storage);
  readonly menus = new Menus();
  readonly notices = new Notices();
  readonly toolbox = new Toolbox(this);
  readonly director: Director;
  readonly preferences: Preferences;
  readonly app: AppActor;
  private readonly touch: TouchControls;
  private readonly leave = button('Pause', () => this.pause(), 'leave');
  private screen: ScreenName | undefined;

  constructor(
    private readonly root: HTMLElement,
    readonly session: Session,
  ) {
    this.touch = new TouchControls(session);
    this.director = new Director(session, settingsFormat.empty, () => this.app.send({ type: 'finish' }));
    this.preferences = new Preferences(storage, session, (settings) => {
      this.director.use(settings);
      this.menus.refresh();
    });
    this.app = createAppActor(this.world());
    const corner = element('div', 'corner', ...this.toolbox.switches(), this.leave);
    root.append(this.touch.element, this.menus.element, corner);
    document.body.append(this.notices.element);
    this.listen();
    this.preferences.apply();
    this.app.subscribe(() => this.show(screenOf(this.app)));
    this.app.start();
    this.showDevice();
    const { stored } = this.preferences;
    if ('reason' in stored.read()) this.notices.warnOnce(storageWarning(stored, 'The settings file'));
  }

  /** The autopilot goes on behind any menu, but the player's own level waits. */
  get pace(): Pace {
    if (this.toolbox.coversGame) return 'hidden';
    const moving = this.screen === 'playing' || this.screen === 'previewing' || this.screen === 'results';
    return moving || this.director.isOnAutopilot ? 'running' : 'frozen';
  }

  private world(): AppWorld {
    const { files, director } = this;
    return {
      levels: catalog.map(({ number }) => number),
      isNewPlayer: () => files.emptySlots.length === slots.length,
      statusOf: (slot) => files.at(slot).read().status,
      isUnlocked: (slot, level) => isUnlocked(files.at(slot).value, catalog, level),
      erase: (slot) => files.at(slot).erase(),
      startLevel(number, slot) {
        const entry = levelNumbered(number);
        const file = slot && files.at(slot);
        // Makes a new file real, and shows at once whether it can be written.
        file?.update((save) => save);
        if (entry) director.play({ level: entry.level }, file && { file, level: number });
      },
      restartLevel: () => director.restart(),
      startAutopilot: () => director.startAutopilot(),
    };
  }

  private listen(): void {
    const { session, menus } = this;
    session.controls.onPress((press) => {
      this.showDevice();
      if (session.controls.enabled && press.actions.includes('pause')) this.pause();
      // A page needs a keyboard, but a gamepad that got there must be able to leave.
      else if (this.toolbox.coversGame && press.button === 1) this.toolbox.close();
      else menus.press(press);
    });
    window.addEventListener('pointerdown', ({ pointerType }) => {
      if (pointerType !== 'touch') return;
      session.device = 'touch';
      this.showDevice();
    });
    // Another tab has changed a save or the settings. Applying the settings also draws the menu again.
    window.addEventListener('storage', () => this.preferences.apply());
    window.addEventListener('pagehide', () => this.director.attempt?.writePlayTime());
    document.addEventListener('visibilitychange', () => {
      if (document.hidden) this.app.send({ type: 'pause' });
    });
  }

  private pause(): void {
    this.app.send({ type: this.screen === 'previewing' ? 'back' : 'pause' });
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
    // Leaving a menu for the level means "play", even if a tool has stopped the clock.
    if (inLevel) session.loop.resume();
    session.hud.element.hidden = !inLevel;
    this.touch.update();
    this.director.attempt?.writePlayTime();
    notices.clear();

    if (screen === 'open' || screen === 'previewing') this.toolbox.showVisit();
    else
      this.menus.show(screen, screens[screen]?.(this), previous && screen !== 'settings' && detours.includes(previous));

    const { slot } = this.app.getSnapshot().context;
    if (slot && screen === 'playing') notices.warnOnce(storageWarning(this.files.at(slot), `File ${slot}`));
  }
}

/** Starts the game in `stage`, with its menus and touch controls over it in `root`. */
export function startApp(root: HTMLElement, stage: HTMLElement): void {
  const [first] = catalog;
  // The pace is first asked for on the next animation frame, when the app exists.
  const session: Session | undefined = first && startSession(stage, first.level, () => app.pace);
  if (!session) return;
  document.querySelector('link[rel=icon]')?.setAttribute('href', picture('goat').src);
  const app = new App(root, session);
  followAddress(location.search, app);
}
