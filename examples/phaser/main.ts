import { createCharacter, createWorld } from '@surefoot/controller';
import { bindSprite, openInspector, platformFromObject, tilemapSource } from '@surefoot/phaser';
import { showPage } from './page.js';
import { startGame } from './scene.js';

export const game = startGame(({ layer, sprite, lift, spawn }) => {
  const world = createWorld(tilemapSource(layer, { shapes: { 3: 'slope45', 4: 'slope45:x' } }));
  const hero = createCharacter({ world, position: spawn });
  hero.on('died', () => hero.respawn(spawn));

  const states = { idle: 'idle', run: 'run', jump: 'jump', airborne: 'fall' };
  const player = bindSprite(sprite, hero, { animations: { states, signals: { landed: 'land' } } });
  platformFromObject(lift, player, { oneWay: true });
  const holes = showPage(player, layer);
  if (location.search.includes('inspect')) void openInspector(player, holes);
});
