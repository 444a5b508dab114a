import { type AnyStateMachine, createMachine, sendParent, setup } from 'xstate';
import { checkNumber, checkPoint } from '../checks/check.js';
import { sameJson } from '../checks/json.js';
import type { Point } from '../geometry.js';
import { between, TEXT } from '../stored/fields.js';
import type { EntityInput, Game, GameEntity } from './game.js';
import type { Kind } from './kind.js';

/** What a coin is worth: its `value` property, or 1. */
export function coinValue({ id, properties }: Pick<EntityInput, 'id' | 'properties'>): number {
  return checkNumber(`${id}.properties.value`, properties?.value ?? 1, 0, 1e9);
}

const coin = (): AnyStateMachine =>
  setup({
    types: { input: {} as EntityInput, context: {} as { id: string; value: number } },
    actions: { report: sendParent(({ context }) => ({ type: 'coinCollected', ...context })) },
  }).createMachine({
    id: 'coin',
    context: ({ input }) => ({ id: input.id, value: coinValue(input) }),
    initial: 'idle',
    states: {
      idle: { on: { touch: { target: 'collected', actions: 'report' } } },
      collected: { on: { putBack: 'idle' } },
    },
  });

const checkpoint = (): AnyStateMachine =>
  setup({
    types: { input: {} as EntityInput, context: {} as { id: string; position: Point } },
    actions: {
      report: sendParent(({ context }) => ({
        type: 'checkpointReached',
        id: context.id,
        position: { ...context.position },
      })),
    },
  }).createMachine({
    id: 'checkpoint',
    context: ({ input: { id, x, y, width, height } }) => ({ id, position: { x: x + width / 2, y: y + height } }),
    initial: 'lowered',
    states: {
      lowered: { on: { touch: { target: 'raised', actions: 'report' } } },
      raised: { on: { reuse: { actions: 'report' } } },
    },
  });

/** A checkpoint works once, unless it is `reusable` or the game has several players. */
function reuse(self: GameEntity, { players, standings }: Game, player: number): void {
  const { respawnPoint, respawnRoom } = standings[player]!;
  const isOwn = respawnRoom.name === self.room && sameJson(respawnPoint, self.context.position);
  if (!isOwn && (self.properties.reusable === true || players.length > 1)) self.send({ type: 'reuse' });
}

/** A machine that signals once, on one event. */
const once = (
  id: string,
  [before, after]: [string, string],
  event: string,
  signal: string,
  tags: string[] = [],
): AnyStateMachine =>
  createMachine(
    {
      id,
      initial: before,
      states: { [before]: { tags, on: { [event]: { target: after, actions: 'report' } } }, [after]: {} },
    },
    { actions: { report: sendParent(({ self }) => ({ type: signal, id: self.id })) } },
  );

/** The children that wait to be touched or hit. None knows of a score, a respawn or the end of a level. */
export function pickups(): Kind[] {
  const kinds: Kind[] = [
    { type: 'coin', machine: coin(), stored: { id: TEXT, value: between(0, 1e9) } },
    {
      type: 'checkpoint',
      machine: checkpoint(),
      touched: reuse,
      stored: { id: TEXT, position: { check: checkPoint } },
    },
    { type: 'goal', machine: once('goal', ['waiting', 'reached'], 'touch', 'goalReached') },
    { type: 'target', machine: once('target', ['standing', 'broken'], 'hit', 'targetHit', ['target']) },
  ];
  return kinds.map((kind) => ({ ...kind, remembered: true }));
}
