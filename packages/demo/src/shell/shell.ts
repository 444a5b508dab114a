import type { Session } from '../play/session.js';
import type { SaveFiles } from '../saves/files.js';
import type { Preferences } from '../settings/preferences.js';
import type { Director } from './director.js';
import type { AppActor } from './machine.js';
import type { Menus } from './menu/menus.js';
import type { Notices } from './notices.js';
import type { Strays } from './strays.js';
import type { Toolbox } from './tools/toolbox.js';

/** What a screen has to work with. */
export interface Shell {
  readonly app: AppActor;
  readonly session: Session;
  readonly director: Director;
  readonly files: SaveFiles;
  readonly preferences: Preferences;
  readonly menus: Menus;
  readonly notices: Notices;
  readonly strays: Strays;
  readonly toolbox: Toolbox;
}
