import type { Game } from '@surefoot/controller/game';
import { element, imageOf } from '../../play/dom.js';
import { titleOf } from '../../play/setup.js';
import { middleOf } from '../../render/view.js';
import { picture } from '../menu/pictures.js';
import { mapColors, paintWorldMap } from '../menu/world-map.js';

function key(name: keyof typeof mapColors, meaning: string): HTMLElement {
  const swatch = element('span', 'swatch');
  swatch.style.background = `#${mapColors[name].toString(16).padStart(6, '0')}`;
  return element('span', 'stat', swatch, meaning);
}

/** The map of a world, with the player's place on it. */
export function mapOf(game: Game): HTMLElement {
  const { picture: painted, box } = paintWorldMap(game);
  const { x, y } = middleOf(game.player.body);
  const goat = element('span', 'map-player', picture('goat'));
  goat.style.left = `${(100 * (x - box.x)) / box.width}%`;
  goat.style.top = `${(100 * (y - box.y)) / box.height}%`;
  const sheet = element('div', 'map-sheet', imageOf(painted, `A map. You are in ${titleOf(game.room)}.`), goat);
  sheet.style.setProperty('--shape', String(painted.width / painted.height));
  const seen = element('span', '', `${game.roomsSeen.length} of ${game.rooms.length} rooms`);
  const legend = element('p', 'note map-legend', seen, key('way', 'Not explored'), key('checkpoint', 'Checkpoint'));
  return element('div', 'map', element('div', 'map-frame', sheet), legend);
}
