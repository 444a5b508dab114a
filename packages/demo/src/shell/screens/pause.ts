import { element } from '../../play/dom.js';
import { feelChanges, standardFeel } from '../../settings/feel.js';
import { levelNumbered } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { box, button, card, note } from '../menu/widgets.js';
import type { Shell } from '../shell.js';

export function pauseScreen({ app, session, preferences, toolbox }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });
  return {
    back,
    start: back,
    draw() {
      const { slot, level } = app.getSnapshot().context;
      const changes = feelChanges(preferences.settings, session.level.settings);
      const feel = box(
        'div',
        'callout',
        note(`Changed feel: ${changes.join(', ')}. The goal may be out of reach, and no best time is kept.`, ''),
        button('Use the standard feel', () => preferences.change(standardFeel)),
      );
      return card(
        { title: 'Paused', className: 'narrow pause' },
        element('p', 'subtitle', `${levelNumbered(level)?.number ?? ''} ${session.level.name}`.trim()),
        element(
          'div',
          'stack',
          button('Resume', back, 'primary'),
          button('Restart level', () => app.send({ type: 'restart' })),
          button('Settings', () => app.send({ type: 'settings' })),
          button(slot ? 'Level select' : 'Quit to title', () => app.send({ type: 'quit' })),
          ...toolbox.buttons('pause'),
        ),
        changes.length > 0 && feel,
      );
    },
  };
}
