import { element } from '../../play/dom.js';
import { slots } from '../../saves/files.js';
import type { Screen } from '../menu/menus.js';
import { picture } from '../menu/pictures.js';
import { box, button } from '../menu/widgets.js';
import type { Shell } from '../shell.js';

/** Keys that mean "let me play" while Play has the focus. Up, Down and Tab lead to the rest of the menu. */
const startKeys = /^(Key[A-Z]|Digit\d|Arrow(Left|Right)|Space|Enter|NumpadEnter)$/;

const startHints = { keyboard: 'Press Enter or Space', gamepad: 'Press A', touch: 'Tap to start' };

export function titleScreen({ app, files, session, toolbox }: Shell): Screen {
  const start = (): void => app.send({ type: 'start' });
  let play: HTMLElement | undefined;

  return {
    start,
    intercept({ key = '' }) {
      const { up, down } = session.controls.bindings;
      const { activeElement } = document;
      const pressesAnother = /Space|Enter/.test(key) && activeElement !== play && activeElement !== document.body;
      const elsewhere = pressesAnother || activeElement?.closest('nav');
      if (elsewhere || !startKeys.test(key) || [...up.keys, ...down.keys].includes(key)) return false;
      start();
      return true;
    },
    draw() {
      const hints = Object.entries(startHints).map(([device, hint]) => element('p', `hint for-${device}`, hint));
      const isNew = files.emptySlots.length === slots.length;
      play = button(isNew ? 'Play' : 'Continue', start, 'primary play');
      const screen = box(
        'div',
        'screen title',
        element('div', 'logo', picture('goat'), element('h1', '', 'Surefoot')),
        element('p', 'tagline', 'A small goat. A big climb.'),
        element('div', 'start', play, ...hints),
        box(
          'nav',
          'row',
          ...toolbox.buttons('title'),
          // Play goes straight to the first level, so a new player does not pass the files.
          isNew && button('Import a save', () => app.send({ type: 'files' })),
          button('Settings', () => app.send({ type: 'settings' })),
        ),
      );
      screen.addEventListener('click', ({ target }) => {
        if (target instanceof Element && !target.closest('button, nav')) start();
      });
      return screen;
    },
  };
}
