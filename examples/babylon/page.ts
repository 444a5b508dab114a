import { openInspector, type SceneBinding, showCollision } from '@surefoot/babylon';
import type { Game } from '@surefoot/controller/game';

/** The score, the line under the canvas, and the two debugging tools. */
export function showPage(player: SceneBinding<Game>): void {
  const { subject: game, character, units } = player;
  player.attach({
    draw() {
      const { x, y } = units.toMetres(character.position);
      const end = game.finished ? ` · Finished in ${game.time.toFixed(1)} s. Press R to play again` : '';
      document.querySelector('.score')!.textContent = `Coins ${game.coins} / ${game.totalCoins}${end}`;
      document.querySelector('output')!.value = `${character.state} at ${x.toFixed(2)}, ${y.toFixed(2)} m`;
    },
  });
  addEventListener('keydown', ({ code }) => code === 'KeyR' && game.finished && game.restart());
  if (location.search.includes('collision')) showCollision(player);
  if (!location.search.includes('inspect')) return;
  // The panel takes the rest of the window.
  document.querySelector('canvas')!.style.maxHeight = '42vh';
  void openInspector(player);
}
