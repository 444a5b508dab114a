import { element } from '../../play/dom.js';
import { download } from '../../saves/transfer.js';
import { feelChanges } from '../../settings/feel.js';
import type { Settings } from '../../settings/settings.js';
import type { ScreenName } from '../machine.js';
import type { Screen } from '../menu/menus.js';
import { box, button, card, choice, first, note, problem, toggle } from '../menu/widgets.js';
import { storageWarning } from '../notices.js';
import type { Shell } from '../shell.js';
import { ControlsPage } from './controls-page.js';

const pages = [
  ['feel', 'Feel'],
  ['general', 'Sound and picture'],
  ['controls', 'Controls'],
] as const;

const presets = [
  ['level', "Level's own"],
  ['snappy', 'Snappy'],
  ['starter', 'Starter'],
  ['runner', 'Runner'],
  ['classic', 'Classic'],
] as const;

const presetNotes: Readonly<Record<Settings['preset'], string>> = {
  level: 'Each level plays with the preset that it was made for.',
  snappy: 'Forgiving, with a fast fall. It cannot finish a level that needs a run.',
  starter: "Godot's feel: fast, high and floaty. It has no ledge push-off.",
  runner: 'Momentum, and a run button to hold for long jumps.',
  classic: "GameMaker's feel, with none of the helps below. Its low jump cannot finish most levels.",
};

function setting(label: string, control: HTMLElement, hint?: string): HTMLElement {
  return box('div', 'setting', element('span', '', label), control, note(hint));
}

function feelPage({ preferences }: Shell): HTMLElement[] {
  const { settings } = preferences;
  const changed = settings.preset !== 'level' || feelChanges(settings).length > 0;
  const consequence = changed
    ? 'With a changed feel, some jumps may be out of reach. Levels beaten and gems still count, but best times and ghosts do not.'
    : 'Turn one off to feel what it does. Best times are kept only with the standard feel.';
  return [
    setting(
      'Preset',
      choice('Preset', presets, settings.preset, (preset) => preferences.change({ preset })),
      presetNotes[settings.preset],
    ),
    toggle('Coyote time', 'A jump still works just after you run off a ledge.', settings.coyoteTime, (coyoteTime) =>
      preferences.change({ coyoteTime }),
    ),
    toggle('Jump buffer', 'A press just before you land is remembered.', settings.jumpBuffer, (jumpBuffer) =>
      preferences.change({ jumpBuffer }),
    ),
    toggle('Ledge push-off', 'Clip a corner with your head and you slip round it.', settings.pushOff, (pushOff) =>
      preferences.change({ pushOff }),
    ),
    element('p', changed ? 'callout' : 'note', consequence),
  ];
}

function generalPage({ app, preferences }: Shell): HTMLElement[] {
  const { muted, ghost, pixelSnap, motion, camera } = preferences.settings;
  const system = `System (${preferences.systemReducesMotion ? 'reduced' : 'full'})`;
  const motions = [
    ['system', system],
    ['reduced', 'Reduced'],
    ['full', 'Full'],
  ] as const;
  const cameras = [
    ['lookAhead', 'Looks ahead'],
    ['band', 'Stays centred'],
  ] as const;
  return [
    toggle('Sound', '', !muted, (on) => preferences.change({ muted: !on })),
    toggle('Ghost of your best run', '', ghost, (on) => preferences.change({ ghost: on })),
    toggle('Move by whole pixels', '', pixelSnap, (on) => preferences.change({ pixelSnap: on })),
    setting(
      'Motion',
      choice('Motion', motions, motion, (value) => preferences.change({ motion: value })),
    ),
    setting(
      'Camera',
      choice('Camera', cameras, camera, (value) => preferences.change({ camera: value })),
    ),
    setting(
      'Saves',
      element(
        'div',
        'row',
        button('Debug page', () => app.send({ type: 'debug' })),
      ),
    ),
  ];
}

function warning({ preferences }: Shell): HTMLElement | undefined {
  const { stored } = preferences;
  const message = problem(storageWarning(stored, 'The settings file'));
  if (!('reason' in stored.read())) return message;
  const keep = button('Export it', () => download('surefoot-settings.json', stored.text));
  return box(
    'div',
    'row',
    message,
    keep,
    button('Replace it with the defaults', () => preferences.reset()),
  );
}

export function settingsScreen(shell: Shell, from: ScreenName | undefined): Screen {
  const back = (): void => shell.app.send({ type: 'back' });
  const controls = new ControlsPage(shell);
  let page: (typeof pages)[number][0] = from === 'debug' ? 'general' : 'feel';

  return {
    back,
    intercept: (press) => controls.intercept(press),
    draw() {
      const tabs = choice('Page', pages, page, (chosen) => {
        page = chosen;
        controls.cancel();
      });
      tabs.classList.add('tabs');
      first(tabs.firstElementChild as HTMLElement);
      const body = page === 'controls' ? controls.draw() : page === 'feel' ? feelPage(shell) : generalPage(shell);
      return card({ title: 'Settings', className: 'settings', back }, tabs, warning(shell), ...body);
    },
  };
}
