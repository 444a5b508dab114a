import { type CharacterContext, defineAbility, type Rect, type Tagged, type Tick } from '../core.js';

type Senses = Pick<Tick, 'tagged' | 'fits' | 'shift' | 'attach' | 'world'>;

const way = (axis: number): number => (axis > 0.5 ? 1 : axis < -0.5 ? -1 : 0);

/** The ladder that crosses the middle half of the body's width, in some rows of the world. */
function ladderIn(c: CharacterContext, tick: Senses, top: number, rows: number): Tagged | undefined {
  const inset = Math.floor(c.width / 4);
  return tick.tagged('ladder', c.x + inset, top, c.width - 2 * inset, rows);
}

/** Whole pixels from the body to the ladder's middle. On one wider than a tile, only as far as its outer tile's. */
function offCentre(c: CharacterContext, tick: Senses, rungs: Rect): number {
  const offset = rungs.x + rungs.width / 2 - (c.x + c.width / 2);
  const slack = Math.max(0, rungs.width - Math.max(tick.world.tileSize, c.width)) / 2;
  return Math.sign(offset) * Math.floor(Math.max(0, Math.abs(offset) - slack));
}

/** Up is held in front of a ladder, or down on top of one. */
function reachesForLadder(c: CharacterContext, tick: Senses): boolean {
  if (way(c.moveY) < 0) return ladderIn(c, tick, c.y, c.height) !== undefined;
  const below = way(c.moveY) > 0 && c.grounded ? ladderIn(c, tick, c.y + c.height, 1) : undefined;
  return below !== undefined && tick.fits(offCentre(c, tick, below), 1);
}

/** Takes hold of the ladder that the body is on or stands on top of. */
function holdRungs(c: CharacterContext, tick: Senses): Tagged | undefined {
  const rungs = ladderIn(c, tick, c.y, c.height + 1);
  tick.attach(rungs?.id ?? 0);
  return rungs;
}

/** Ends a climb level with the ladder's top, if that is within `stride`, so that there is no hop. */
function stopAtTop(c: CharacterContext, tick: Senses, stride: number): void {
  const feet = c.y + c.height;
  if (ladderIn(c, tick, c.y - stride, c.height)) return;
  const top = ladderIn(c, tick, feet - stride, stride + 1)?.y ?? feet;
  if (top < feet) tick.shift(0, top - feet);
  c.vy = 0;
}

/**
 * Climbs cells and zones tagged `'ladder'` (state `climb`). Up takes hold, as does down from the top.
 * Jump leaves it, as `jumped` with the kind `'ladder'`; down with jump lets go, and an impulse knocks it off.
 */
export const ladder = /* @__PURE__ */ defineAbility({
  name: 'ladder',
  tuning: {
    climbSpeed: { default: 70, unit: 'px/s' },
    ladderCentringSpeed: { default: 120, unit: 'px/s' },
    ladderJumpScale: { default: 0.85, unit: '×', max: 100 },
    ladderRegrabTime: { default: 0.25, unit: 's', max: 60 },
  },
  memory: { ladderWait: 0 },
  wakesOn: ['moveY'],
  count(c) {
    c.ladderWait = c.grounded ? 0 : Math.max(c.ladderWait - 1, 0);
  },
  guards: {
    mayClimb: (c, tick) => c.ladderWait === 0 && reachesForLadder(c, tick),
    letsGo: (c) => c.buffer >= 0 && way(c.moveY) > 0,
    jumpsOffLadder: (c) => c.buffer >= 0,
    steppedOffLadder: (c, tick) => c.grounded && !reachesForLadder(c, tick),
    // The row under the feet counts, so that the top of a ladder with no strip on it still holds.
    lostLadder: (c, tick) => c.vy < -tick.tuning.climbSpeed || !ladderIn(c, tick, c.y, c.height + 1),
  },
  actions: {
    takeLadder(c, tick) {
      holdRungs(c, tick);
      c.vx = c.vy = c.carryX = 0;
      c.jumpTicks = -1;
    },
    climbLadder(c, tick) {
      const { climbSpeed, ladderCentringSpeed } = tick.tuning;
      const stride = Math.ceil(climbSpeed / tick.tickRate);
      const down = way(c.moveY);
      c.facing = way(c.moveX) || c.facing;
      c.vx = down === 0 ? way(c.moveX) * climbSpeed : 0;
      c.vy = down * climbSpeed;
      c.coyote = -1;
      c.foothold = true;
      const rungs = holdRungs(c, tick);
      const most = Math.ceil(ladderCentringSpeed / tick.tickRate);
      if (rungs && down !== 0) tick.shift(Math.max(-most, Math.min(most, offCentre(c, tick, rungs))), 0);
      if (down < 0) stopAtTop(c, tick, stride);
      // A plank holds again where the ladder ends on it.
      c.passPlanks = down > 0 && ladderIn(c, tick, c.y + c.height + stride, 1) !== undefined;
    },
    leaveLadder(c, tick) {
      tick.attach(0);
      c.passPlanks = false;
    },
    dropOffLadder(c) {
      c.vy = Math.max(c.vy, 0);
      c.buffer = -1;
    },
    forgetLadder(c, tick) {
      c.ladderWait = tick.ticks(tick.tuning.ladderRegrabTime);
    },
    jumpOffLadder(_, tick) {
      tick.jump(tick.tuning.jumpSpeed * tick.tuning.ladderJumpScale, 'ladder');
    },
  },
  states: { climb: { entry: ['takeLadder'], exit: ['leaveLadder'] } },
  transitions: [
    // After every kind of jump, so that holding up never swallows a press.
    { from: ['grounded', 'airborne', 'swim?'], on: 'decide', guard: 'mayClimb', to: 'climb', priority: -2 },
    { from: 'climb', on: 'decide', guard: 'letsGo', to: 'fall', actions: ['dropOffLadder'] },
    { from: 'climb', on: 'decide', guard: 'jumpsOffLadder', to: 'jump', actions: ['forgetLadder', 'jumpOffLadder'] },
    { from: 'climb', on: 'impulse', to: 'airborne', actions: ['forgetLadder', 'impulse'] },
    { from: 'climb', on: 'move', actions: ['climbLadder', 'travel'] },
    { from: 'climb', on: 'always', guard: 'steppedOffLadder', to: 'grounded' },
    { from: 'climb', on: 'always', guard: 'lostLadder', to: 'airborne' },
  ],
});
