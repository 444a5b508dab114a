import type { Point } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import { middleOf } from '../render/view.js';

/** The signals of entities that can be seen or heard, and what each is called here. */
const entityMoments = {
  coinCollected: 'coin',
  gemCollected: 'gem',
  keyCollected: 'key',
  doorOpened: 'door',
  stomped: 'stomp',
  targetHit: 'target',
  checkpointReached: 'checkpoint',
  goalReached: 'goal',
  powerupTaken: 'powerup',
} as const;

/** Something worth a sound or a puff of dust. */
export type Moment =
  | (typeof entityMoments)[keyof typeof entityMoments]
  | 'jump'
  | 'land'
  | 'spring'
  | 'bump'
  | 'dash'
  | 'shoot'
  | 'splash'
  | 'grip'
  | 'ricochet'
  | 'death'
  | 'respawn';

/** Turns a game's signals into moments, each with its place. */
export function onMoments(game: Game, listener: (moment: Moment, at: Point) => void): void {
  const { player } = game;
  player.on('jumped', ({ position }) => listener('jump', position));
  player.on('bounced', ({ position }) => listener('spring', position));
  player.on('landed', ({ position, speed }) => {
    if (speed > player.tuning.jumpSpeed / 3) listener('land', position);
  });
  player.on('bumped', () => listener('bump', { x: player.position.x, y: player.body.y }));
  player.on('died', () => listener('death', middleOf(player.body)));
  player.on('respawning', () => listener('respawn', middleOf(player.body)));
  player.on('*', (signal) => {
    const { type } = signal;
    if (type === 'dashed') listener('dash', middleOf(player.body));
    if (type === 'splashed') listener('splash', (signal as { position?: Point }).position ?? player.position);
    if (type === 'grabbedLedge')
      listener('grip', { x: player.position.x + (player.facing * player.body.width) / 2, y: player.body.y });
    if (type === 'shot') listener('shoot', middleOf(player.body));
  });
  game.on('projectileStopped', ({ position }) => listener('ricochet', position));
  for (const [signal, moment] of Object.entries(entityMoments)) {
    game.on(signal, ({ id }) => listener(moment, middleOf(game.entities.find((it) => it.id === id) ?? player.body)));
  }
}
