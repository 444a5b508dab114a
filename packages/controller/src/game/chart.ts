import { type AnyStateMachine, assign, enqueueActions, sendTo, setup } from 'xstate';
import { checkEach, checkObject, checkPoint } from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import type { Point } from '../geometry.js';
import type { AnySignal } from '../rules/signals.js';
import { type Declaration, NUMBER, readFields, TEXT, whole } from '../stored/fields.js';
import type { GameData } from './game.js';

export interface GameContext {
  readonly coins: number;
  readonly deaths: number;
  readonly respawnPoint: Point;
  /** The coins that a death would put back. Always empty unless that rule is on. */
  readonly atRisk: readonly { readonly id: string; readonly value: number }[];
  /** Ticks left until the respawn. */
  readonly wait: number;
  /** The tick on which the goal was reached, or -1. */
  readonly finishedAt: number;
  /** The game's own data. Frozen, and replaced whole. */
  readonly data: GameData;
}

function freeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) for (const part of Object.values(Object.freeze(value))) freeze(part);
  return value;
}

/** A frozen copy of some data, laid over other data. */
export function mergeData(field: string, changes: unknown, old: GameData = {}): GameData {
  return Object.freeze({ ...old, ...freeze(checkObject(field, copyJson(field, changes)) as GameData) });
}

const coinFields = { id: TEXT, value: NUMBER };

export const gameFields: Declaration<GameContext> = {
  coins: NUMBER,
  deaths: whole(0),
  respawnPoint: { check: checkPoint },
  atRisk: { check: (name, list) => checkEach(name, list, (item, coin) => readFields(item, coin, coinFields)) },
  wait: whole(0),
  finishedAt: whole(-1),
  data: { check: mergeData, initial: {}, since: 2 },
};

/** What the rules need to know of the game around them. */
export interface Setting {
  readonly start: Point;
  readonly data: GameData;
  readonly respawnTicks: number;
  readonly loseCoinsOnDeath: boolean;
  readonly tick: () => number;
  /** Puts back a coin that is no child now, since its room may be asleep. */
  readonly putBack: (id: string) => void;
}

export const PLAYER = 'player';

/** The rules of the game. Signals come up from the children, and calls go down to them. */
export function gameMachine(setting: Setting): AnyStateMachine {
  return setup({
    types: { context: {} as GameContext, events: {} as AnySignal },
    guards: {
      fromPlayer: ({ event }) => event.from === PLAYER,
      waitOver: ({ context }) => context.wait <= 1,
    },
    actions: {
      countCoin: assign(({ context, event }) => {
        const coin = { id: event.id as string, value: Number.isFinite(event.value) ? (event.value as number) : 1 };
        const atRisk =
          setting.loseCoinsOnDeath && typeof coin.id === 'string' ? [...context.atRisk, coin] : context.atRisk;
        return { coins: context.coins + coin.value, atRisk };
      }),
      moveRespawnPoint: assign(({ event }) => ({ respawnPoint: { ...(event.position as Point) }, atRisk: [] })),
      countDeath: assign(({ context }) => ({ deaths: context.deaths + 1, wait: setting.respawnTicks })),
      putCoinsBack: enqueueActions(({ context, enqueue, self }) => {
        const { children } = self.getSnapshot();
        for (const { id } of context.atRisk) {
          if (id in children) enqueue.sendTo(id, { type: 'putBack' });
          else enqueue(() => setting.putBack(id));
        }
        enqueue.assign({
          coins: context.atRisk.reduce((coins, { value }) => coins - value, context.coins),
          atRisk: [],
        });
      }),
      countDown: assign(({ context }) => ({ wait: Math.max(0, context.wait - 1) })),
      respawnPlayer: sendTo(PLAYER, ({ context }) => ({ type: 'respawn', position: context.respawnPoint })),
      setData: assign(({ context, event }) => ({ data: mergeData('data', event.changes, context.data) })),
      stopClock: assign(() => ({ finishedAt: setting.tick() })),
    },
  }).createMachine({
    id: 'game',
    context: {
      coins: 0,
      deaths: 0,
      respawnPoint: setting.start,
      atRisk: [],
      wait: 0,
      finishedAt: -1,
      data: setting.data,
    },
    initial: 'playing',
    on: {
      'surefoot.setData': { actions: 'setData' },
      coinCollected: { actions: 'countCoin' },
      checkpointReached: { actions: 'moveRespawnPoint' },
    },
    states: {
      playing: {
        on: {
          died: { guard: 'fromPlayer', target: 'dying', actions: ['countDeath', 'putCoinsBack'] },
          goalReached: { target: 'finished', actions: 'stopClock' },
        },
      },
      dying: {
        on: {
          tick: [{ guard: 'waitOver', actions: ['countDown', 'respawnPlayer'] }, { actions: 'countDown' }],
          respawning: { guard: 'fromPlayer', target: 'playing' },
          goalReached: { target: 'finished', actions: 'stopClock' },
        },
      },
      finished: {},
    },
  });
}
