import { type AnyStateMachine, assign, enqueueActions, sendTo, setup } from 'xstate';
import { checkEach, checkObject } from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import type { Point } from '../geometry.js';
import type { AnySignal } from '../rules/signals.js';
import { type Declaration, NUMBER, readFields, TEXT, whole } from '../stored/fields.js';
import type { GameData } from './game.js';
import { PLAYER, playerId, playerIndex } from './players.js';
import { OTHERS, type Standings, standingFields, standingOf, withStanding } from './standings.js';

/** A coin, and who took it. The first player is left out. */
interface Risked {
  readonly id: string;
  readonly value: number;
  readonly player?: number | undefined;
}

export interface GameContext extends Standings {
  readonly coins: number;
  /** The coins that a death would put back. Always empty unless that rule is on. */
  readonly atRisk: readonly Risked[];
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

const coinFields: Declaration<Risked> = { id: TEXT, value: NUMBER, player: { check: whole(1).check, since: 2 } };

export const gameFields: Declaration<GameContext> = {
  coins: NUMBER,
  ...standingFields,
  atRisk: { check: (name, list) => checkEach(name, list, (item, coin) => readFields(item, coin, coinFields)) },
  finishedAt: whole(-1),
  data: { check: mergeData, initial: {}, since: 2 },
  others: OTHERS,
};

/** What the rules need to know of the game around them. */
export interface Setting {
  readonly start: Point;
  readonly players: number;
  /** The index of the player whose doing the present signal is. */
  readonly acting: () => number;
  readonly data: GameData;
  readonly respawnTicks: number;
  readonly loseCoinsOnDeath: boolean;
  readonly tick: () => number;
  /** Puts back a coin that is no child now, since its room may be asleep. */
  readonly putBack: (id: string) => void;
}

/** The rules of the game. Signals come up from the children, and calls go down to them. `dying` is the first player's. */
export function gameMachine(setting: Setting): AnyStateMachine {
  /** Whom an event is about: the player that sent it or that it names, or else the one that caused it. */
  const whose = (event: AnySignal): number => {
    const named = typeof event.player === 'number' ? event.player : playerIndex(event.from);
    return named >= 0 && named < setting.players ? named : setting.acting();
  };
  const kept = ({ atRisk }: GameContext, player: number) => atRisk.filter((coin) => (coin.player ?? 0) !== player);
  const countDown = [{ guard: 'waitOver', actions: ['countDown', 'respawnPlayer'] }, { actions: 'countDown' }] as const;
  const otherDied = { guard: 'fromOtherPlayer', actions: ['countDeath', 'putCoinsBack'] } as const;
  return setup({
    types: { context: {} as GameContext, events: {} as AnySignal },
    guards: {
      fromPlayer: ({ event }) => event.from === PLAYER,
      fromOtherPlayer: ({ event }) => playerIndex(event.from) > 0,
      waitOver: ({ context, event }) => standingOf(context, whose(event)).wait <= 1,
    },
    actions: {
      countCoin: assign(({ context, event }) => {
        const player = whose(event);
        const value = Number.isFinite(event.value) ? (event.value as number) : 1;
        const coin = { id: event.id as string, value, ...(player > 0 && { player }) };
        const atRisk =
          setting.loseCoinsOnDeath && typeof coin.id === 'string' ? [...context.atRisk, coin] : context.atRisk;
        return { coins: context.coins + coin.value, atRisk };
      }),
      moveRespawnPoint: assign(({ context, event }) => ({
        ...withStanding(context, whose(event), { respawnPoint: { ...(event.position as Point) } }),
        atRisk: kept(context, whose(event)),
      })),
      countDeath: assign(({ context, event }) => {
        const deaths = standingOf(context, whose(event)).deaths + 1;
        return withStanding(context, whose(event), { deaths, wait: setting.respawnTicks });
      }),
      putCoinsBack: enqueueActions(({ context, event, enqueue, self }) => {
        const { children } = self.getSnapshot();
        const lost = context.atRisk.filter(({ player = 0 }) => player === whose(event));
        for (const { id } of lost) {
          if (id in children) enqueue.sendTo(id, { type: 'putBack' });
          else enqueue(() => setting.putBack(id));
        }
        enqueue.assign({
          coins: lost.reduce((coins, { value }) => coins - value, context.coins),
          atRisk: kept(context, whose(event)),
        });
      }),
      countDown: assign(({ context, event }) =>
        withStanding(context, whose(event), { wait: Math.max(0, standingOf(context, whose(event)).wait - 1) }),
      ),
      respawnPlayer: sendTo(
        ({ event }) => playerId(whose(event)),
        ({ context, event }) => ({
          type: 'respawn',
          position: event.position ?? standingOf(context, whose(event)).respawnPoint,
        }),
      ),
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
      others: Array.from({ length: setting.players - 1 }, () => ({ deaths: 0, respawnPoint: setting.start, wait: 0 })),
    },
    initial: 'playing',
    on: {
      'surefoot.setData': { actions: 'setData' },
      'surefoot.otherWaits': countDown,
      coinCollected: { actions: 'countCoin' },
      checkpointReached: { actions: 'moveRespawnPoint' },
    },
    states: {
      playing: {
        on: {
          died: [{ guard: 'fromPlayer', target: 'dying', actions: ['countDeath', 'putCoinsBack'] }, otherDied],
          goalReached: { target: 'finished', actions: 'stopClock' },
        },
      },
      dying: {
        on: {
          tick: countDown,
          died: otherDied,
          respawning: { guard: 'fromPlayer', target: 'playing' },
          goalReached: { target: 'finished', actions: 'stopClock' },
        },
      },
      finished: {},
    },
  });
}
