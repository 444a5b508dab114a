import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newContext } from './context.js';
import { guards, screen } from './guards.js';

test('screen gives each guard as the bit of its place', () => {
  const small = fc.constantFrom(-1, 0, 1);
  const numbers = [
    'vx',
    'vy',
    'buffer',
    'coyote',
    'moveY',
    'pushed',
    'impact',
    'underfoot',
    'platform',
    'respawnTicks',
  ];
  const fields = fc.record({
    ...Object.fromEntries(numbers.map((name) => [name, small])),
    grounded: fc.boolean(),
    cause: fc.constantFrom('', 'fell'),
  });
  const property = fc.property(fields, fc.boolean(), (given, solid) => {
    const context = Object.assign(newContext({}), given);
    const env: any = { probe: { solid: () => solid } };
    const bits = Object.values(guards).reduce((sum, guard, place) => sum | (+guard(context, env) << place), 0);
    expect(screen(context, env)).toBe(bits);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
