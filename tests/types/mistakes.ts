/** Compiled and never run. Each `@ts-expect-error` is a mistake that the types must catch. */
import {
  type Ability,
  type CharacterStart,
  type Character,
  createCharacter,
  createWorld,
  defineAbility,
  type ExtrasOf,
  type Level,
  record,
} from '@surefoot/controller';
import { dash, shoot } from '@surefoot/controller/abilities';
import { createGame, type EntityKind, type Game, type GameOptions } from '@surefoot/controller/game';
import { walker } from '@surefoot/levels';
import { createMachine } from 'xstate';

declare const level: Level;
const start = { world: createWorld(level), position: level.spawn };
const machine = createMachine({});

const hook = defineAbility({
  name: 'hook',
  events: { caught: { y: 0 } },
  memory: { timer: 0 },
  actions: { tie: (c, tick) => void (c.timer = tick.received('caught')?.y ?? 0) },
  states: { hooked: {} },
  transitions: [
    { from: ['airborne', 'dash', 'swim?'], on: 'caught', to: 'hooked', actions: ['tie'] },
    // A state of an ability from elsewhere.
    { from: 'hover', on: 'decide', to: 'fall' },
  ],
});

defineAbility({
  name: 'slips',
  states: { pound: {} },
  transitions: [
    // @ts-expect-error
    { from: 'airborn', on: 'decide' },
    // @ts-expect-error
    { from: ['idle', 'gruonded'], on: 'decide' },
    // @ts-expect-error
    { from: 'fall', on: 'decide', to: 'pund' },
    // @ts-expect-error
    { from: 'wallslide', on: 'decide' },
    // @ts-expect-error
    { from: 'fall', on: 'decide', to: 'jumpp' },
    // @ts-expect-error
    { from: 'fall', on: 'caught' },
    // @ts-expect-error
    { from: 'fall', on: 'decide', guard: 'inAri' },
  ],
});
// @ts-expect-error
defineAbility({ name: 'stray', transitions: [{ from: 'fall', on: 'decide', priorty: 1 }] });

const flag = defineAbility({ name: 'flag', memory: { timer: false } });
const hero = createCharacter({ ...start, abilities: [dash, shoot, hook, flag], disabled: ['dash'] });
hero.isIn('reloading');
hero.send({ type: 'caught', y: hero.context.x });
// @ts-expect-error
hero.isIn('reloadng');
// @ts-expect-error
hero.enable('glide');
// @ts-expect-error
hero.send({ type: 'caught', y: 'high' });
// @ts-expect-error
hero.setModifier('boots', { jumpSped: 1 });
// @ts-expect-error
createCharacter({ ...start, abilities: [dash], disabled: ['dahs'] });
export const anyCharacter: Character = hero;

interface Progress {
  hearts: number;
  items: string[];
}
const data: Progress = { hearts: 3, items: [] };
const heart: EntityKind<ExtrasOf<typeof dash>, Progress> = {
  type: 'heart',
  machine,
  rules: { taken: (_, __, game) => game.setData({ hearts: game.data.hearts + game.player.tuning.dashes }) },
};

const game = createGame({
  level,
  abilities: [dash],
  data,
  entities: [
    walker(),
    heart,
    {
      type: 'balloon',
      machine,
      signals: { popped: { height: 0 } },
      rules: {
        popped(_, __, { player, data: { hearts } }) {
          player.setTuning({ dashes: hearts });
          // @ts-expect-error
          player.setTuning({ airJumps: 2 });
        },
      },
    },
  ],
});
game.on('popped', ({ height, id }) => height.toFixed() + id);
// @ts-expect-error
game.setData({ hearts: 'two' });
record(game);
export const anyGame: Game = game;

createGame({ level, data: { open: false, hearts: 3 } }).setData({ open: true, hearts: 2 });

// What was written for any game or any start still fits, in generic code too.
declare const anyStart: CharacterStart;
createCharacter({ ...anyStart, abilities: [dash] });
export const gameWith = <A extends Ability>(options: GameOptions<A>): Game => createGame<A>(options);
