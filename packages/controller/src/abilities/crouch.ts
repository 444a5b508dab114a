import { type CharacterContext, defineAbility, type Tick } from '../core.js';

type Body = CharacterContext & { lowHeight: number; standHeight: number };
type Senses = Pick<Tick, 'solid' | 'hazard'>;

/** False once the host has given the body another size, which is then the one to stand up to. */
const isLow = (c: Body): boolean => c.height === c.lowHeight;

/** A body that has just been crushed does not answer the input, whether or not it has read it yet. */
const wantsDown = (c: Body): boolean => c.moveY > 0.5 && c.cause !== 'crushed';

const holdsDown = (c: Body): boolean => c.grounded && wantsDown(c);

/** Spikes over the head count as a roof, unless the body is in harm's way already. */
function isSafeAbove(c: Body, tick: Senses): boolean {
  const top = c.y + c.height - c.standHeight;
  return !tick.hazard(c.x, top, c.width, c.y - top) || tick.hazard(c.x, c.y, c.width, c.height);
}

const hasRoom = (c: Body, tick: Senses): boolean =>
  !tick.solid(c.x, c.y + c.height - c.standHeight, c.width, c.standHeight) && isSafeAbove(c, tick);

/** Ducking can free a body that was wedged on a steep slope. If it stood up at once, it would duck again for ever. */
const slips = (c: Body): boolean => !c.grounded && c.vy === 0 && wantsDown(c);

function standUp(c: Body, tick: Senses & Pick<Tick, 'resize'>): void {
  if (isLow(c)) {
    // On the ground it tries without room too, since what is in the way may be a rider that it can lift.
    const mayTry = c.grounded ? isSafeAbove(c, tick) : !slips(c) && hasRoom(c, tick);
    if (!mayTry || !tick.resize(c.width, c.standHeight)) return;
  }
  c.lowHeight = c.standHeight = 0;
}

const toward = (value: number, target: number, most: number): number =>
  Math.max(value - most, Math.min(value + most, target));

/**
 * Down makes the body `crouchHeight` tall (states `crouch` and `crawl`). From a run it slides: a `crawl` that is
 * faster than `crawlSpeed`. It stands up only where there is room, and stays low through any other move until then.
 */
export const crouch = /* @__PURE__ */ defineAbility({
  name: 'crouch',
  tuning: {
    crouchHeight: { default: 8, unit: 'px', min: 1, max: 1024, whole: true },
    crawlSpeed: { default: 45, unit: 'px/s' },
    slideDeceleration: { default: 120, unit: 'px/s²', max: 1e12 },
    slideSlopeScale: { default: 0.4, unit: '×', max: 100 },
  },
  // Both are 0 while the body stands.
  memory: { lowHeight: 0, standHeight: 0 },
  wakesOn: ['moveY'],
  whileOff: standUp,
  guards: {
    mayCrouch: (c, tick) => holdsDown(c) || (c.grounded && isLow(c) && !hasRoom(c, tick)),
    doneCrouching: (c, tick) => !holdsDown(c) && (!isLow(c) || hasRoom(c, tick)),
    leftLow: (c, tick) => isLow(c) && !holdsDown(c) && !slips(c) && hasRoom(c, tick),
  },
  actions: {
    duck(c, tick) {
      const { height } = c;
      if (isLow(c) || height <= tick.tuning.crouchHeight || !tick.resize(c.width, tick.tuning.crouchHeight)) return;
      c.standHeight = height;
      c.lowHeight = c.height;
    },
    standUp,
    heave(c, tick) {
      if (!holdsDown(c)) standUp(c, tick);
    },
    crawlOrSlide(c, { tuning, tickRate }) {
      const { crawlSpeed } = tuning;
      if (c.moveX !== 0) c.facing = c.moveX < 0 ? -1 : 1;
      if (Math.abs(c.vx) <= crawlSpeed || c.moveX * c.vx < 0) {
        const rate = c.moveX === 0 ? tuning.deceleration + tuning.drag * crawlSpeed : tuning.acceleration;
        c.vx = toward(c.vx, c.moveX * crawlSpeed, (rate * c.friction) / tickRate);
        return;
      }
      // Downhill a slide gains speed, up to that of a fall.
      const pull = (-c.slope / (1 + c.slope * c.slope)) * tuning.gravity * tuning.slideSlopeScale;
      const gain = (pull * Math.sign(c.vx) - tuning.slideDeceleration * c.friction) / tickRate;
      const speed = Math.abs(c.vx);
      c.vx = Math.sign(c.vx) * Math.max(crawlSpeed, Math.min(speed + gain, Math.max(speed, tuning.maxFallSpeed)));
    },
  },
  states: {
    crouching: { parent: 'grounded', initial: 'crouch', entry: ['duck'], exit: ['standUp'] },
    crouch: { parent: 'crouching' },
    crawl: { parent: 'crouching' },
  },
  transitions: [
    { from: ['idle', 'run'], on: 'always', guard: 'mayCrouch', to: 'crouching' },
    { from: 'crouch', on: 'always', guard: 'moving', to: 'crawl' },
    { from: 'crawl', on: 'always', guard: 'still', to: 'crouch' },
    { from: 'crouching', on: 'move', actions: ['duck', 'heave', 'crawlOrSlide', 'travel'] },
    { from: 'crouching', on: 'always', guard: 'doneCrouching', to: 'idle' },
    { from: 'alive', on: 'always', guard: 'leftLow', actions: ['standUp'] },
  ],
});
