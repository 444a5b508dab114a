import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newContext } from './context.js';
import { guards, screen, screenBits } from './guards.js';

test('no guard holds without its bit of `screen`, and the bits of the common ones say no more than they do', () => {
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
    nextGravity: fc.constantFrom('down', 'down', 'up'),
  });
  const property = fc.property(fields, fc.boolean(), (given, solid) => {
    const env: any = { probe: { solid: () => solid, cover() {} }, look() {} };
    // One field at a time too, so that no other can be what set a shared bit.
    for (const fields of [
      given,
      ...Object.entries(given).map(([name, value]) => ({ [name]: value, grounded: true })),
    ]) {
      const context = Object.assign(newContext({}), fields);
      for (const [name, bit] of Object.entries(screenBits)) {
        const [holds, screened] = [guards[name](context, env), (screen(context) & bit) !== 0];
        if (holds || bit < 64) expect(screened, name).toBe(holds);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
