import { type CharacterContext, defineAbility, type Tick } from '../core.js';

type Senses = Pick<
  Tick<{ readonly ledgeReach: number }>,
  'solid' | 'fits' | 'groundWithin' | 'tuning' | 'tickRate' | 'hazard'
>;

/** Seconds that a body needs to fall clear of a platform that is pushing it at a wall. */
const ESCAPE_TIME = 0.25;

/** The column of pixels so far beyond one side of the body. */
const beside = (c: CharacterContext, side: number, gap = 0): number => (side > 0 ? c.x + c.width + gap : c.x - 1 - gap);

/** How far a mantle takes the body over the lip. */
const inward = (c: CharacterContext): number => Math.ceil(c.width * 0.75);

/** Whether this pixel is the corner of an upright side and a flat top, with room for the hands. */
function isLip(c: CharacterContext, tick: Senses, x: number, y: number, side: number): boolean {
  if (!tick.solid(x, y, 1, 1) || tick.solid(x, y - 1, 1, 1)) return false;
  const hand = Math.max(2, Math.ceil(c.width * 0.4));
  const fingertip = x + side * (hand - 1);
  const above = Math.max(1, c.height >> 2);
  return (
    tick.solid(x, y + 1, 1, 1) &&
    tick.solid(fingertip, y, 1, 1) &&
    !tick.solid(Math.min(x, fingertip), y - above, hand, above)
  );
}

/** Looks along all of this tick's move for a ledge, so that no speed is too high. With `mover`, goes to it. */
function findLedge(c: CharacterContext, tick: Senses, mover?: Pick<Tick, 'shift'>): boolean {
  const side = c.moveX < 0 ? -1 : 1;
  const { ledgeReach } = tick.tuning;
  const drop = Math.ceil(c.vy / tick.tickRate);
  const most = Math.ceil(Math.max(0, (c.vx + c.carryX) * side) / tick.tickRate) + 1;
  const top = c.y - ledgeReach;
  const rows = ledgeReach + drop + 1;
  if (!tick.solid(beside(c, side, side > 0 ? 0 : most), top, most + 1, rows)) return false;
  for (let gap = 0; gap <= most && tick.fits(gap * side, 0); gap++) {
    const x = beside(c, side, gap);
    if (!tick.solid(x, top, 1, rows)) continue;
    for (let dy = -ledgeReach; dy <= drop; dy++) {
      if (!isLip(c, tick, x, c.y + dy, side)) continue;
      // The whole way there must be free: a small body could fit on both sides of an overhang.
      if (tick.solid(c.x + gap * side, c.y + Math.min(0, dy), c.width, c.height + Math.abs(dy))) continue;
      // A step with the ground just under the feet is not worth hanging from.
      if (tick.groundWithin(Math.max(0, dy) + (c.height >> 1))) return false;
      mover?.shift(gap * side, dy);
      return true;
    }
  }
  return false;
}

function roomOnTop(c: CharacterContext, tick: Senses): boolean {
  const left = c.facing > 0 ? c.x : c.x - inward(c);
  const width = c.width + inward(c);
  return !tick.solid(left, c.y - c.height, width, c.height) && !tick.hazard(left, c.y - c.height, width, c.height);
}

/** The row of the lip, which passes down the body's side as a mantle lifts it. */
const lipRow = (c: CharacterContext & { mantleLeft: number }): number =>
  c.y + c.height - Math.max(0, c.mantleLeft - inward(c));

/** Lets a platform whose lip is in this row carry the body. */
function grip(c: CharacterContext, tick: Pick<Tick, 'attach' | 'platformIn'>, row: number): void {
  tick.attach(c.grounded ? 0 : tick.platformIn(beside(c, c.facing), row, 1, 1));
}

/**
 * Catches a ledge that it falls past while pushing towards it (state `hang`). Up climbs on top (state `mantle`),
 * down lets go, and jump leaves it, as `jumped` with the kind `'ledge'`.
 */
export const ledgeGrab = /* @__PURE__ */ defineAbility({
  name: 'ledgeGrab',
  tuning: {
    ledgeReach: { default: 4, unit: 'px', max: 256, whole: true },
    ledgeJumpScale: { default: 0.9, unit: '×', max: 100 },
    ledgeRegrabTime: { default: 0.25, unit: 's', max: 60 },
    mantleTime: { default: 0.22, unit: 's', max: 60 },
  },
  // `mantleLeft` is the pixels still to go, up and then in. `hangX` is where the hands were a tick ago.
  memory: { ledgeWait: 0, hangX: 0, mantleLeft: 0, mantleTicks: 0 },
  signals: { grabbedLedge: { position: { x: 0, y: 0 } } },
  wakesOn: ['moveX'],
  count(c) {
    if (c.ledgeWait > 0) c.ledgeWait--;
  },
  guards: {
    mayGrabLedge: (c, tick) => c.vy >= 0 && c.moveX !== 0 && c.moveY <= 0.5 && c.ledgeWait === 0 && findLedge(c, tick),
    dropsOffLedge: (c) => c.moveY > 0.5,
    jumpsOffLedge: (c) => c.buffer >= 0,
    mayMantle: (c, tick) => c.moveY < -0.5 && roomOnTop(c, tick),
    aboutToBeSqueezed(c, tick) {
      const ahead = Math.min((c.hangX - beside(c, c.facing)) * c.facing * tick.ticks(ESCAPE_TIME), 8 * c.width);
      return ahead > 0 && tick.solid(c.facing > 0 ? c.x - ahead : c.x + c.width, c.y, ahead, c.height);
    },
    lostLedge: (c, tick) => c.grounded || !isLip(c, tick, beside(c, c.facing), c.y, c.facing),
    mantleOver: (c, tick) =>
      c.mantleLeft === 0 ||
      c.vy < 0 ||
      (c.grounded ? c.mantleLeft > inward(c) : !tick.solid(beside(c, c.facing), lipRow(c), 1, 1)),
  },
  actions: {
    catchLedge(c, tick) {
      findLedge(c, tick, tick);
      tick.stop();
      c.facing = c.moveX < 0 ? -1 : 1;
      c.coyote = -1;
      c.hangX = beside(c, c.facing);
      grip(c, tick, c.y);
      tick.signal('grabbedLedge', { position: { x: c.facing > 0 ? c.x + c.width : c.x, y: c.y } });
    },
    holdLedge(c, tick) {
      grip(c, tick, c.y);
      c.vy = 0;
      c.foothold = true;
      c.hangX = beside(c, c.facing);
    },
    releaseLedge(c, tick) {
      tick.attach(0);
      c.hangX = 0;
    },
    dropOffLedge(c, tick) {
      c.buffer = -1;
      c.ledgeWait = tick.ticks(tick.tuning.ledgeRegrabTime);
    },
    jumpOffLedge(c, tick) {
      if (c.moveX * c.facing < 0) c.vx = c.moveX * tick.tuning.runSpeed;
      tick.jump(tick.tuning.jumpSpeed * tick.tuning.ledgeJumpScale, 'ledge');
    },
    startMantle(c, tick) {
      c.mantleLeft = c.height + inward(c);
      c.mantleTicks = Math.max(1, tick.ticks(tick.tuning.mantleTime));
    },
    pullUp(c, tick) {
      const part = --c.mantleTicks / Math.max(1, tick.ticks(tick.tuning.mantleTime));
      const pixels = Math.max(0, c.mantleLeft - Math.ceil((c.height + inward(c)) * part));
      const up = Math.min(pixels, Math.max(0, c.mantleLeft - inward(c)));
      c.vy = 0;
      c.mantleLeft = tick.shift(0, -up) && tick.shift((pixels - up) * c.facing, 0) ? c.mantleLeft - pixels : 0;
      grip(c, tick, lipRow(c));
    },
    endMantle(c, tick) {
      tick.attach(0);
      c.mantleLeft = c.mantleTicks = 0;
    },
  },
  states: {
    hang: { entry: ['catchLedge'], exit: ['releaseLedge'] },
    mantle: { entry: ['startMantle'], exit: ['endMantle'] },
  },
  transitions: [
    // After every kind of jump, and after a ladder.
    { from: 'airborne', on: 'decide', guard: 'mayGrabLedge', to: 'hang', priority: -3 },
    { from: 'hang', on: 'decide', guard: 'dropsOffLedge', to: 'fall', actions: ['dropOffLedge'] },
    { from: 'hang', on: 'decide', guard: 'jumpsOffLedge', to: 'jump', actions: ['jumpOffLedge'] },
    { from: 'hang', on: 'decide', guard: 'mayMantle', to: 'mantle' },
    { from: 'hang', on: 'decide', guard: 'aboutToBeSqueezed', to: 'fall', actions: ['dropOffLedge'] },
    { from: 'hang', on: 'move', actions: ['holdLedge', 'travel'] },
    { from: 'hang', on: 'always', guard: 'lostLedge', to: 'airborne' },
    { from: ['hang', 'mantle'], on: 'impulse', to: 'airborne', actions: ['dropOffLedge', 'impulse'] },
    { from: 'mantle', on: 'move', actions: ['pullUp', 'travel'] },
    { from: 'mantle', on: 'always', guard: 'mantleOver', to: 'airborne' },
  ],
});
