import { defineAbility, type Entity, type Point, SurefootError, scaleTuning } from '@surefoot/controller';
import { swim } from '@surefoot/controller/abilities';
import type { EntityCharacter, EntityKind } from '@surefoot/controller/game';
import { createMachine } from 'xstate';

/** Hazards do not harm it, so it can bridge spikes. */
const unharmed = /* @__PURE__ */ defineAbility({
  name: 'unharmed',
  count(c) {
    c.invulnerableTicks = 1;
  },
});

function bodyFor({ x, y, width, height, properties = {} }: Entity): EntityCharacter {
  const { weight = 1, floats = true } = properties;
  if (typeof weight !== 'number' || weight < 0 || weight > 1e6 || typeof floats !== 'boolean') {
    const found = `weight ${JSON.stringify(weight)} and floats ${JSON.stringify(floats)}`;
    throw new SurefootError(`The crate at ${x},${y} has ${found}; it needs a number from 0, and true or false.`);
  }
  const size = { width: Math.round(width) || 16, height: Math.round(height) || 16 };
  const abilities = floats ? [unharmed, swim] : [unharmed];
  const tuning = scaleTuning({}, { from: 16, to: Math.min(size.width, size.height), abilities });
  return { pushable: true, weight, abilities, tuning: { ...tuning, ...size } };
}

/**
 * A solid box that characters push and stand on. It falls, slides, rides, stacks and floats. If it is crushed or falls
 * out of the level, it comes back where it began. Properties: `weight`, default 1, and `floats`, default true.
 */
export function crate(): EntityKind {
  const machine = createMachine({
    id: 'crate',
    types: {} as { input: Entity; context: { home: Point } },
    context: ({ input: { x, y, width, height } }) => ({ home: { x: x + width / 2, y: y + height } }),
    initial: 'idle',
    states: { idle: {} },
  });
  return {
    type: 'crate',
    machine,
    character: bodyFor,
    step({ character, context }) {
      if (character!.state === 'dead') character!.respawn(context.home as unknown as Point);
      character!.step();
    },
  };
}
