import { defineAbility } from '../core.js';

/** A stick counts along an axis from sin 22.5°, which gives eight equal sectors. */
const aim = (axis: number): number => (axis > 0.38 ? 1 : axis < -0.38 ? -1 : 0);

/**
 * Fires in one of eight directions while the button `shoot` is held, alongside any movement. It only signals `shot`:
 * the game machine answers with a projectile, and so can a game of your own.
 */
export const shoot = /* @__PURE__ */ defineAbility({
  name: 'shoot',
  tuning: {
    shotSpeed: { default: 320, unit: 'px/s' },
    shotRange: { default: 160, unit: 'px' },
    shotSize: { default: 4, unit: 'px', min: 1, max: 1024, whole: true },
    shotCooldown: { default: 0.25, unit: 's', max: 60 },
  },
  buttons: ['shoot'],
  memory: { reloadTicks: 0 },
  signals: { shot: { position: { x: 0, y: 0 }, velocity: { x: 0, y: 0 }, range: 0, size: 0 } },
  wakesOn: ['shoot'],
  count(c) {
    if (c.reloadTicks > 0) c.reloadTicks--;
  },
  guards: {
    triggerHeld: (_, tick) => tick.held('shoot'),
    reloaded: (c) => c.reloadTicks === 0,
  },
  actions: {
    fire(c, tick) {
      const { shotSpeed, shotRange, shotSize, shotCooldown } = tick.tuning;
      const y = aim(c.moveY);
      const x = aim(c.moveX) || (y === 0 ? c.facing : 0);
      const speed = shotSpeed * (x !== 0 && y !== 0 ? Math.SQRT1_2 : 1);
      c.reloadTicks = tick.ticks(shotCooldown);
      tick.signal('shot', {
        // From the middle of the body, so that it never starts on the far side of a wall.
        position: { x: c.x + c.width / 2, y: c.y + c.height / 2 },
        velocity: { x: x * speed + 0, y: y * speed + 0 },
        range: shotRange,
        size: shotSize,
      });
    },
  },
  states: {
    weapon: { region: true, initial: 'loaded' },
    loaded: { parent: 'weapon' },
    reloading: { parent: 'weapon' },
  },
  transitions: [
    { from: 'loaded', on: 'decide', guard: 'triggerHeld', to: 'reloading', actions: ['fire'] },
    { from: 'reloading', on: 'always', guard: 'reloaded', to: 'loaded' },
  ],
});
