import type { Session } from '../play/session.js';
import { type StorageSource, Stored } from '../saves/stored.js';
import { type Settings, settingsFormat } from './settings.js';

/** Keeps the settings, and keeps the session and the page in step with them. */
export class Preferences {
  readonly stored: Stored<Settings>;
  private readonly systemMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly defaultBindings: Session['controls']['bindings'];

  constructor(
    storage: StorageSource,
    private readonly session: Session,
    private readonly onChange: (settings: Settings) => void,
  ) {
    this.stored = new Stored(storage, 'surefoot.settings', settingsFormat);
    this.defaultBindings = session.controls.bindings;
    this.systemMotion.addEventListener('change', () => this.apply());
  }

  get settings(): Settings {
    return this.stored.value;
  }

  get systemReducesMotion(): boolean {
    return this.systemMotion.matches;
  }

  change(changes: Partial<Settings>): void {
    this.stored.update((settings) => ({ ...settings, ...changes }));
    this.apply();
  }

  /** Goes back to the defaults. It is the only thing that removes settings that cannot be read. */
  reset(): void {
    this.stored.erase();
    this.apply();
  }

  apply(): void {
    const { settings, session } = this;
    const { muted, motion, camera, pixelSnap, bindings } = settings;
    const reducedMotion = motion === 'system' ? this.systemReducesMotion : motion === 'reduced';
    Object.assign(session.preferences, { muted, reducedMotion, camera, pixelSnap });
    document.documentElement.classList.toggle('calm', reducedMotion);
    for (const action of Object.keys(this.defaultBindings) as (keyof typeof this.defaultBindings)[]) {
      const binding = bindings[action] ?? this.defaultBindings[action];
      // Rebinding lets go of a held key, and this runs whenever another tab saves.
      const isSame = JSON.stringify(binding) === JSON.stringify(session.controls.bindings[action]);
      // Pause is the way back to the settings, so nothing stored can take it away.
      if (!isSame && action !== 'pause') session.controls.rebind(action, binding);
    }
    this.onChange(settings);
  }
}
