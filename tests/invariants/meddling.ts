import {
  createCharacter,
  createWorld,
  playReplay,
  record,
  stateHash,
  SurefootError,
  tileShape,
} from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import fc from 'fast-check';
import { levelOf } from '../behaviour/rig.js';
import { entities as kinds } from '../replays/kinds.js';
import { abilities, yard } from '../replays/runs.js';
import { DIRECTIONS } from './turn.js';

// The host's calls at awkward moments: in the middle of a frame, from callbacks, and on handles to what is gone.

const level = levelOf(yard);
const box = { ...kinds[1], type: 'box', character: { pushable: true, tuning: { width: 12, height: 12 } } };
const entities = [...kinds, box];

/** All that the host has ever held, whether or not it is still there. */
class Hands {
  readonly boxes: any[];
  readonly children: any[];
  kept: any[] | undefined;

  constructor(
    readonly hero: any,
    readonly game?: any,
  ) {
    this.boxes = [...hero.world.platforms, ...hero.world.zones];
    this.children = [...(game?.entities ?? [])];
  }

  get parts(): any[] {
    return this.game ? [this.game] : [this.hero.world, this.hero];
  }
}

const pick = <T>(list: readonly T[], n: number): T => list.at(-1 - (n % list.length));
const near = ({ position }, n: number) => ({ x: Math.round(position.x) + (n % 41) - 20, y: 40 + (n % 50) });
const thrown = (n: number) => ({ x: (n % 400) - 200, y: -(n % 300) });

const calls: Record<string, (hands: Hands, n: number) => unknown> = {
  impulse: ({ hero }, n) => hero.impulse(thrown(n)),
  knockback: ({ hero }, n) => hero.knockback(thrown(n)),
  teleport: ({ hero }, n) => hero.teleport(near(hero, n)),
  respawn: ({ hero }, n) => hero.respawn(near(hero, n)),
  kill: ({ hero }) => hero.kill(),
  resize: ({ hero }, n) => hero.resize({ height: 4 + (n % 20) }),
  retune: ({ hero }, n) => hero.setTuning({ runSpeed: n % 300, width: 6 + (n % 9) }),
  modify: ({ hero }, n) => hero.setModifier('boots', n % 3 ? { jumpSpeed: n % 400 } : null),
  turn: ({ hero }, n) => hero.setGravityDirection(pick(['down', 'down', ...DIRECTIONS], n)),
  sendToActor: ({ hero }, n) => hero.actor?.send({ type: 'impulse', velocity: thrown(n) }),
  stepAgain: ({ hero, game }) => (game ?? hero).step({ jump: true }),
  setTile: ({ hero }, n) => hero.world.setTile(n % 12, 5 + (n % 3), n % 2 ? null : tileShape('slope45')),
  addPlatform: ({ hero, boxes }, n) =>
    boxes.push(hero.world.addPlatform({ ...near(hero, n), width: 30, height: 6, path: [near(hero, 7 * n)] })),
  addZone: ({ hero, boxes }, n) => boxes.push(hero.world.addZone({ ...near(hero, n), width: 40, height: 60 })),
  removeBox: ({ boxes }, n) => pick(boxes, n % 3).remove(),
  moveBox: ({ hero, boxes }, n) => pick(boxes, n % 3)[n % 2 ? 'moveTo' : 'teleport'](near(hero, n)),
  keep: (hands) => (hands.kept = hands.parts.map((part) => [part.save(), part.snapshot()])),
  goBack: ({ parts, kept }, n) =>
    kept?.forEach(([saved, json], i) => (n % 2 ? parts[i].load(saved) : parts[i].restore(json))),
  restart: ({ game }) => game?.restart(),
  spawn: ({ game, hero, children }, n) =>
    game &&
    children.push(
      game.spawn({ type: pick(['box', 'coin', 'box', 'crate'], n), ...near(hero, n), width: 12, height: 12 }),
    ),
  remove: ({ game, children }, n) => game?.remove(pick(children, n % 4).id),
  touch: ({ game, children }, n) => game && pick(children, n % 4).send({ type: 'touch' }),
  throwChild: ({ game, children }, n) => game && pick(children, n % 4).character?.impulse(thrown(n)),
};

const MOMENTS = ['before', 'between', 'listener', 'subscription', 'emitted', 'gameListener', 'gameSubscription'];

const int = (min: number, max: number) => fc.integer({ min, max });
export const meddlings = fc.record({
  inGame: fc.boolean(),
  runtime: fc.constantFrom<'actor' | 'compiled'>('actor', 'compiled'),
  frames: fc.array(
    fc.record({
      ticks: int(1, 8),
      input: fc.record({ moveX: fc.constantFrom(1, 1, 0, -1), jump: fc.boolean(), shoot: fc.boolean() }),
      call: fc.constantFrom(...Object.keys(calls)),
      moment: fc.constantFrom(...MOMENTS),
      n: int(0, 9999),
    }),
    { minLength: 10, maxLength: 30, size: 'max' },
  ),
});
export type Meddling = typeof meddlings extends fc.Arbitrary<infer Value> ? Value : never;

/** Whenever the host makes its calls, nothing breaks, and a replay of the run ends in the same state. */
export function replaysAlike({ inGame, runtime, frames }: Meddling): number {
  const game = inGame ? createGame({ level, abilities, entities, runtime, respawnDelay: 0.05 }) : undefined;
  const hero =
    game?.player ?? createCharacter({ world: createWorld(level), position: level.spawn, abilities, runtime });
  const hands = new Hands(hero, game);
  const recorder = record(game ?? hero);
  let waiting: Meddling['frames'] = [];
  const errors: unknown[] = [];
  const at = (now: string) => (): void => {
    const due = waiting.filter(({ moment }) => moment === now);
    waiting = waiting.filter(({ moment }) => moment !== now);
    for (const { call, n } of due) {
      try {
        calls[call](hands, n);
      } catch (error) {
        // Moving what is gone is refused in plain words.
        if (!(error instanceof SurefootError && /has been removed|the game's entities/.test(error.message)))
          errors.push(error);
      }
    }
  };
  hero.on('*', at('listener'));
  hero.actor?.subscribe(at('subscription'));
  hero.actor?.on('*', at('emitted'));
  game?.on('*', at('gameListener'));
  for (const actor of game ? Object.values<any>(game.actor.getSnapshot().children) : [])
    actor.subscribe(at('gameSubscription'));

  for (const frame of frames) {
    waiting.push(frame);
    for (let tick = 0; tick < frame.ticks; tick++) {
      at('before')();
      if (!game) hero.world.step();
      at('between')();
      (game ?? hero).step(frame.input);
    }
  }
  if (errors.length) throw errors[0];
  const other = runtime === 'actor' ? 'compiled' : 'actor';
  const playback = playReplay(JSON.stringify(recorder.stop()), { abilities, entities, runtime: other });
  if (playback.firstDifference !== null) throw new Error(playback.message);
  if (stateHash(playback.game ?? playback.character) !== stateHash(game ?? hero)) throw new Error('The ends differ.');
  return playback.ticks;
}
