import { defineAbility } from '../core.js';

/** Shows pushing as the state `push`, for animation. Characters push without it too, in the state `run` or `idle`. */
export const push = /* @__PURE__ */ defineAbility({
  name: 'push',
  guards: {
    leansOnBody: (c) => c.pushing !== 0,
    clearOfBody: (c) => c.pushing === 0,
  },
  states: { push: { parent: 'grounded' } },
  transitions: [
    { from: ['idle', 'run'], on: 'always', guard: 'leansOnBody', to: 'push', priority: 1 },
    { from: 'push', on: 'always', guard: 'clearOfBody', to: 'idle' },
  ],
});
