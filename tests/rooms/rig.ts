import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';

/** A text room at a place in cells. `map` has its rows between bars. */
export const room = (name: string, place: string, map: string, ...entities: string[]) =>
  parseAscii([`name: ${name}`, `place: ${place}`, '[map]', ...map.split('|'), '[entities]', ...entities].join('\n'));

export function play(rooms, options = {}) {
  const game = createGame({ ...gameOptionsFor(rooms), ...options });
  const entered: string[] = [];
  game.on('roomEntered', ({ name }) => entered.push(name));
  const run = (ticks: number, input = {}) => {
    for (let i = 0; i < ticks; i++) game.step(input);
  };
  const until = (done: () => boolean, input = {}) => {
    for (let i = 0; !done(); i++) {
      if (i > 1000) throw new Error(`Stuck at ${JSON.stringify(game.player.position)} in ${game.level.name}.`);
      game.step(input);
    }
  };
  /** Walks until the feet have passed an x. */
  const walkTo = (x: number) => {
    const moveX = Math.sign(x - game.player.position.x);
    until(() => (x - game.player.position.x) * moveX <= 0, { moveX });
  };
  const awake = () => game.entities.map(({ type, state }) => `${type} ${state}`);
  return { game, entered, run, until, walkTo, awake };
}

export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));
