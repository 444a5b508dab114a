import { element } from '../../play/dom.js';
import { formatTime } from '../../play/hud.js';
import { isUnlocked, meetsPar, summarize, upNext } from '../../saves/progress.js';
import { recordOf, type Save } from '../../saves/save.js';
import { type CatalogLevel, type CatalogWorld, catalog, openWorld, worlds } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { gemRow, picture, postcard } from '../menu/pictures.js';
import { box, button, card, first, withAttributes } from '../menu/widgets.js';
import type { Shell } from '../shell.js';

export function levelsScreen({ app, files }: Shell): Screen {
  const back = (): void => app.send({ type: 'back' });
  const { slot = 1, level: lastPlayed } = app.getSnapshot().context;

  function levelButton(save: Save, entry: CatalogLevel): HTMLElement {
    const { number, level, par } = entry;
    const choose = (): void => app.send({ type: 'chooseLevel', level: number });
    const badge = element('span', 'level-number', number);
    if (!isUnlocked(save, catalog, number)) {
      const locked = button([badge, ' ', element('span', 'level-name', 'Locked'), picture('padlock')], choose, 'level');
      return withAttributes(locked, { disabled: '' });
    }
    const { beaten, best, coins, gems } = recordOf(save, number);
    const underPar = meetsPar(best?.time, entry);
    const awards = box(
      'span',
      'awards',
      picture('flag', beaten ? 'Beaten' : '', beaten),
      picture('star', underPar ? 'Under par' : '', underPar),
      gemRow(Array.from({ length: entry.gems }, (_, gem) => gems.includes(gem))),
      beaten && element('span', 'stat', picture('coin', 'Most coins'), String(coins)),
    );
    const times = box(
      'span',
      'times',
      best && element('span', 'best', `Best ${formatTime(best.time)}`),
      ' ',
      element('span', 'note', `Par ${formatTime(par)}`),
    );
    const made = button([badge, ' ', element('span', 'level-name', level.name), ' ', awards, times], choose, 'level');
    return first(made, number === (lastPlayed ?? upNext(save, catalog)?.number));
  }

  function worldColumn(save: Save, { number, name, theme, levels }: CatalogWorld): HTMLElement {
    const open = levels.some((level) => isUnlocked(save, catalog, level.number));
    const isHere = levels.some((level) => level === (upNext(save, catalog) ?? catalog.at(-1)));
    const heading = element('h3', '', element('span', '', `World ${number}`), ' ', name);
    const view = box('div', 'view', postcard(theme), isHere && picture('goat'), heading);
    return element('div', open ? 'world' : 'world locked', view, ...levels.map((level) => levelButton(save, level)));
  }

  function openWorldColumn(save: Save): HTMLElement {
    const { world, number, name, theme, rooms } = openWorld;
    const { beaten, coins } = recordOf(save, number);
    const journey = save.journeys?.[number];
    const heading = element('h3', '', element('span', '', `World ${world}`), ' ', name);
    const label = [
      element('span', 'level-number', number),
      ' ',
      element('span', 'level-name', journey ? 'Go on' : 'Explore'),
      ' ',
      box(
        'span',
        'awards',
        picture('flag', beaten ? 'Beaten' : '', beaten),
        beaten && element('span', 'stat', picture('coin', 'Most coins'), String(coins)),
      ),
      element('span', 'times', element('span', 'note', `${journey ? `${journey.rooms} of ` : ''}${rooms} rooms`)),
    ];
    const enter = first(
      button(label, () => app.send({ type: 'chooseLevel', level: number }), 'level'),
      number === lastPlayed,
    );
    const about = element(
      'p',
      'note',
      'One big map, open from the start. Find new moves to open new ways. It saves at each checkpoint.',
    );
    return element('div', 'world', element('div', 'view', postcard(theme), heading), enter, about);
  }

  return {
    back,
    draw() {
      const save = files.at(slot).value;
      const aside = element('span', 'aside', `File ${slot} · ${summarize(save, catalog).percent}%`);
      const columns = element(
        'div',
        'columns',
        ...worlds.map((world) => worldColumn(save, world)),
        openWorldColumn(save),
      );
      return card({ title: 'Choose a level', className: 'wide levels', aside, back }, columns);
    },
  };
}
