import { element } from '../../play/dom.js';
import { isWorld, titleOf } from '../../play/setup.js';
import { feelChanges, standardFeel } from '../../settings/feel.js';
import { levelNumbered } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { box, button, card, note, withAttributes } from '../menu/widgets.js';
import type { Shell } from '../shell.js';
import { mapOf } from './map.js';

/** In milliseconds. A second press that comes sooner is no answer to a question. */
const doubleClickTime = 500;

export function pauseScreen({ app, session, preferences, toolbox, menus }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });
  let askedAt: number | undefined;

  /** It takes two presses, since it forgets all that was found in the world. */
  function startOver(): HTMLElement {
    const made = button(askedAt === undefined ? 'Start over' : 'Lose it all?', () => {
      if (askedAt !== undefined && performance.now() - askedAt > doubleClickTime) {
        session.restart(false);
        return back();
      }
      askedAt ??= performance.now();
      menus.refresh();
    });
    return withAttributes(made, { 'data-name': 'Start over' });
  }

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
      const { game, restartsAtCheckpoint } = session;
      const buttons = box(
        'div',
        'stack',
        button('Resume', back, 'primary'),
        button(restartsAtCheckpoint ? 'Last checkpoint' : 'Restart level', () => app.send({ type: 'restart' })),
        restartsAtCheckpoint && startOver(),
        button('Settings', () => app.send({ type: 'settings' })),
        button(slot ? 'Level select' : 'Quit to title', () => app.send({ type: 'quit' })),
        ...toolbox.buttons('pause'),
      );
      if (isWorld(game)) {
        return card(
          { title: 'Paused', className: 'pause exploring', aside: element('span', 'aside', titleOf(game.room)) },
          element('div', 'with-map', mapOf(game), buttons),
          changes.length > 0 && feel,
        );
      }
      return card(
        { title: 'Paused', className: 'narrow pause' },
        element('p', 'subtitle', `${levelNumbered(level)?.number ?? ''} ${session.level.name}`.trim()),
        buttons,
        changes.length > 0 && feel,
      );
    },
  };
}
