import type { StateConfig } from '../chart/chart.js';
import type { actions } from './actions.js';
import type { guards } from './guards.js';

/** Actions that raise the two later phases of a tick, by the event that each raises. */
export const phases = { thenDecide: 'decide', thenMove: 'move' } as const;

/**
 * The character's statechart. A `tick` begins (tick.ts), then raises `decide` and `move`. After each of the three,
 * the `always` transitions find the state that fits, so the state never lags behind the body.
 * The coyote and buffer counters and the ridden platform are in its context (context.ts).
 */
export const chart: StateConfig<keyof typeof guards, keyof typeof actions | keyof typeof phases> = {
  initial: 'alive',
  on: {
    respawn: [{ target: '#respawning', actions: ['leavePlatform', 'beginRespawn'] }],
    teleport: [{ actions: ['teleport'] }],
    resize: [{ actions: ['resize'] }],
    setModifier: [{ actions: ['setModifier'] }],
    setGravityDirection: [{ actions: ['setGravityDirection'] }],
    shove: [{ actions: ['shove'] }],
  },
  states: {
    alive: {
      initial: 'grounded',
      on: {
        tick: [{ actions: ['beginTick', 'thenDecide', 'thenMove'] }],
        move: [{ actions: ['move'] }],
        impulse: [{ actions: ['impulse'] }],
        knockback: [{ target: '#airborne', actions: ['knockback'] }],
        kill: [{ target: '#dead', actions: ['noteCause'] }],
      },
      always: [
        { guard: 'clippedCorner', actions: ['pushOff'] },
        { guard: 'touchedDown', actions: ['land'] },
        { guard: 'changedPlatform', actions: ['leavePlatform', 'boardPlatform'] },
        { guard: 'doomed', target: '#dead' },
        { guard: 'mayTurn', target: '#airborne', actions: ['turn'] },
      ],
      states: {
        grounded: {
          initial: 'idle',
          on: {
            decide: [
              { guard: 'mayDrop', target: '#fall', actions: ['dropThrough'] },
              { guard: 'mayJump', target: '#jump', actions: ['takeOff'] },
            ],
          },
          always: [{ guard: 'inAir', target: '#airborne' }],
          states: {
            idle: { always: [{ guard: 'moving', target: '#run' }] },
            run: { always: [{ guard: 'still', target: '#idle' }] },
          },
        },
        airborne: {
          initial: 'fall',
          on: { decide: [{ guard: 'mayJump', target: '#jump', actions: ['takeOff'] }] },
          always: [{ guard: 'onGround', target: '#grounded' }],
          states: {
            jump: { always: [{ guard: 'falling', target: '#fall' }] },
            fall: { always: [{ guard: 'rising', target: '#jump' }] },
          },
        },
      },
    },
    dead: {
      entry: ['leavePlatform', 'die'],
      on: { tick: [{ actions: ['readInput'] }] },
    },
    respawning: {
      on: { tick: [{ actions: ['readInput', 'waitToRespawn'] }] },
      always: [{ guard: 'respawnOver', target: '#alive', actions: ['finishRespawn'] }],
    },
  },
};
