import type { EntityKind } from '@surefoot/controller/game';
import { assign, createMachine, sendParent } from 'xstate';

// Kinds of entity as a user would write them. The committed replays and fixtures depend on them as they are.

/** Solid until it is touched three times. It then leaves a coin. */
const crate: EntityKind = {
  type: 'crate',
  machine: createMachine({
    context: { knocks: 0 },
    initial: 'whole',
    states: {
      whole: {
        tags: ['solid'],
        on: { touch: { actions: assign({ knocks: ({ context }) => context.knocks + 1 }) } },
        always: {
          guard: ({ context }) => context.knocks >= 3,
          target: 'broken',
          actions: sendParent({ type: 'broke' }),
        },
      },
      broken: {},
    },
  }),
  rules: {
    broke(_, { id, x, y }, game) {
      game.remove(id);
      game.spawn({ type: 'coin', x: x + 24, y, width: 16, height: 16 });
    },
  },
};

/** A second character, which hops on the spot and counts its landings in one region while another stays put. */
const frog: EntityKind = {
  type: 'frog',
  character: { tuning: { width: 8, height: 8, jumpSpeed: 200 } },
  machine: createMachine({
    context: { hops: 0 },
    type: 'parallel',
    states: {
      mood: { initial: 'calm', states: { calm: { on: { touch: 'startled' } }, startled: {} } },
      legs: { on: { hopped: { actions: assign({ hops: ({ context }) => context.hops + 1 }) } } },
    },
  }),
  step: (self, game) => self.character.step({ jump: game.world.tick % 30 < 20 }),
  rules: { landed: (_, self) => self.send({ type: 'hopped' }) },
};

/** A solid block that moves itself. */
const sledge: EntityKind = {
  type: 'sledge',
  machine: createMachine({
    context: ({ input }: any) => ({ x: input.x }),
    initial: 'sliding',
    states: {
      sliding: { tags: ['solid'], on: { slide: { actions: assign({ x: ({ context }) => context.x + 0.5 }) } } },
    },
  }),
  step: (self) => self.send({ type: 'slide' }),
};

export const entities = [crate, frog, sledge];
