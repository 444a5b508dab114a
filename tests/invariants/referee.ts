import type { Input, Point, Rect, Shape } from '@surefoot/controller';
import { type Cast, type HostCall, perform, type Staging } from '@surefoot/scenarios';
import { blocked, connected, nearSlope, onBox, onTile, overlap } from './pixels.js';

interface Box extends Rect {
  readonly oneWay: boolean;
  /** How far it moved in this tick. */
  readonly dx: number;
  readonly dy: number;
}

const isSolid = ({ oneWay }: Box): boolean => !oneWay;

/** A body that skims over steep bumps may get no lower for a few ticks, but never for this many. */
const MOST_HANG = 20;

const steepness = new WeakMap<Shape, number>();

/** A shape that states no gradient may be as steep as anything. */
function steepest(shape: Shape): number {
  if (!steepness.has(shape)) steepness.set(shape, Math.max(...[shape.gradient ?? Infinity].flat().map(Math.abs)));
  return steepness.get(shape);
}

const grown = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

const transposed = ({ x, y, width, height }: Rect): Rect => ({ x: y, y: x, width: height, height: width });
/** -1 if the body is wholly left of the block, 1 if right, else 0. */
const side = (body: Rect, block: Rect): number =>
  +(body.x >= block.x + block.width) - +(body.x + body.width <= block.x);
/** How far the body must go up or down to clear the block. */
const shared = (body: Rect, block: Rect): number =>
  Math.min(body.y + body.height - block.y, block.y + block.height - body.y);

/** Steps a cast, and throws on the first tick that breaks an invariant. It sees only what any host can. */
export class Referee {
  ticks = 0;
  private presses = 0;
  private takeOffs = 0;
  private jumpHeld = false;
  /** The host has sent the body or the world back in time, or told it to jump on hold, so presses cannot be counted. */
  private uncounted = false;
  /** It has signalled `stuck`, and has not been free since. */
  private stuck = false;
  /** The tick until which it may be dropping through one-way ground. */
  private dropUntil = -1;
  /** Ticks in a row on which it was falling and got no lower. */
  private hanging = 0;
  private platforms: Cast['world']['platforms'];
  /** As the last tick or the host left them: the platforms' boxes, and whether the body is free, if that is known. */
  private boxes: readonly Box[];
  private free: boolean | undefined;

  /** With `plain` false, abilities may add states, jumps and ways through planks. */
  constructor(
    private readonly cast: Cast,
    private readonly plain = true,
  ) {
    this.look();
    cast.character.on('jumped', () => this.takeOffs++);
    cast.character.on('stuck', () => (this.stuck = true));
    cast.character.on('dropped', () => (this.dropUntil = this.ticks + cast.world.tickRate / 5));
  }

  /** Plays a whole script. */
  run(staging: Staging, afterTick?: () => void): void {
    for (const input of perform(staging, this.cast, (call) => this.hear(call))) {
      this.step(input);
      afterTick?.();
    }
  }

  private look(): void {
    this.platforms = this.cast.world.platforms;
    this.boxes = this.platforms.map(({ x, y, width, height, options }) => ({
      x,
      y,
      width,
      height,
      oneWay: !!options.oneWay,
      dx: 0,
      dy: 0,
    }));
    this.free = undefined;
  }

  private hear({ call }: HostCall): void {
    this.look();
    this.hanging = 0;
    if (call !== 'restore') return;
    this.uncounted = this.stuck = true;
    this.dropUntil = this.ticks + this.cast.world.tickRate / 5;
  }

  private fail(what: string): never {
    const { state, body, velocity } = this.cast.character;
    throw new Error(`On tick ${this.ticks} ${what}: ${JSON.stringify({ state, body, velocity })}`);
  }

  private get living(): boolean {
    const { state } = this.cast.character;
    return state !== 'dead' && state !== 'respawning';
  }

  private step(input: Input): void {
    const { world, character } = this.cast;
    const { body: from, velocity } = character;
    const wasLiving = this.living;
    const before = this.boxes;
    const wasFree = wasLiving && (this.free ?? !blocked(world, before.filter(isSolid), from));
    world.step();
    character.step(input);
    this.ticks++;

    this.checkNumbers();
    this.checkTakeOffs(input);
    const boxes = (this.boxes = this.platforms.map(({ x, y }, i): Box => {
      const { width, height, oneWay } = before[i];
      return { x, y, width, height, oneWay, dx: x - before[i].x, dy: y - before[i].y };
    }));
    this.free = undefined;
    if (!this.living) return;
    this.free = !blocked(world, boxes.filter(isSolid), character.body);
    if (!this.free) {
      // Only the host can put a body inside a solid, and then a signal must say so by the next tick.
      if (wasLiving && (wasFree || !this.stuck)) this.fail('the body is inside a solid');
      return;
    }
    this.stuck = false;
    this.checkGround(boxes);
    // A crouch changes the height about the feet, so the way is that of the lower body.
    const height = Math.min(from.height, character.body.height);
    const lower = (body: Rect): Rect => ({ x: body.x, y: body.y + body.height - height, width: body.width, height });
    if (wasFree) this.checkWay(lower(from), lower(character.body), velocity, boxes);
  }

  private checkNumbers(): void {
    const { context } = this.cast.character;
    for (const field in context) {
      const value = context[field];
      if (typeof value === 'number' && (value - value !== 0 || 1 / value === -Infinity)) {
        this.fail(`context.${field} is ${value === 0 ? '-0' : value}`);
      }
    }
  }

  private checkTakeOffs({ jump = false }: Input): void {
    if (jump && !this.jumpHeld) this.presses++;
    this.jumpHeld = jump;
    this.uncounted ||= this.cast.character.tuning.autoJump;
    if (!this.plain || this.uncounted) return;
    if (this.takeOffs > this.presses) this.fail('take-offs outnumber presses');
    // An unused press may wait in the buffer, but it must not hide a later extra take-off.
    this.presses = Math.min(this.presses, this.takeOffs + 1);
  }

  private checkGround(boxes: readonly Box[]): void {
    const { world, character } = this.cast;
    const { body, grounded, state, velocity, tuning, contacts } = character;
    const under = boxes.filter((box) => onBox(box, body));
    if (grounded && !under.length && !onTile(world, body, () => true)) this.fail('it is grounded on nothing');
    if (contacts.platform && !onBox(this.platforms.find(({ id }) => id === contacts.platform) ?? body, body)) {
      this.fail('it rides a platform that is not under it');
    }
    if (!grounded && velocity.y >= 0) {
      const planksHold = this.plain && this.ticks > this.dropUntil;
      const held =
        under.some(({ oneWay }) => planksHold || !oneWay) ||
        onTile(world, body, (shape, oneWay) => steepest(shape) <= tuning.maxSlope && (planksHold || !oneWay));
      if (held) this.fail('it stands on something, and is not grounded');
    }
    const fitting = grounded ? (velocity.x === 0 ? 'idle' : 'run') : velocity.y < 0 ? 'jump' : 'fall';
    if (state !== fitting && (this.plain || ['idle', 'run', 'jump', 'fall'].includes(state))) {
      this.fail(`the state should be ${fitting}`);
    }
  }

  private checkWay(from: Rect, to: Rect, { x: speed, y: fallSpeed }: Point, boxes: readonly Box[]): void {
    const { world, character } = this.cast;
    const { tuning, velocity } = character;
    const travel =
      (Math.abs(speed) + Math.abs(fallSpeed) + Math.abs(velocity.x) + Math.abs(velocity.y)) / world.tickRate;
    const distance = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
    const pushes = boxes
      .filter((box) => overlap(grown(box, Math.abs(box.dx) + Math.abs(box.dy) + 1), grown(from, distance)))
      .reduce((sum, { dx, dy }) => sum + Math.abs(dx) + Math.abs(dy), 0);
    // How far the way may stray from its two ends: over a bump, round a corner, or to and fro between platforms.
    const detours = tuning.stepHeight + tuning.cornerCorrection + (pushes && tuning.slipDistance) + 2;
    const wide = Math.ceil(travel + distance + pushes + detours);
    const winding = pushes > 0 || 2 * tuning.stepHeight >= world.tileSize - 1;
    const slack = winding || nearSlope(world, grown(from, distance + 1)) ? wide : detours + tuning.stepHeight;
    const still = boxes.filter(({ oneWay, dx, dy }) => !oneWay && !dx && !dy);
    if (distance > 0 && !connected((box) => blocked(world, still, box), from, to, slack)) {
      this.fail(`it crossed a solid from ${from.x},${from.y}`);
    }
    for (const box of boxes) if (!box.oneWay && (box.dx || box.dy)) this.checkSides(from, to, box, pushes);
    const falling = this.plain && !pushes && Math.min(fallSpeed, velocity.y) >= world.tickRate;
    this.hanging = falling && to.y <= from.y ? this.hanging + 1 : 0;
    if (this.hanging > MOST_HANG) this.fail('it hangs on something, and is not grounded');
    if (!this.plain || pushes > 0 || this.ticks <= this.dropUntil || to.x !== from.x) return;
    // By a slope, the same x does not mean a straight fall: it may have moved one way and slid back.
    if ((speed !== 0 || character.context.moveX !== 0) && nearSlope(world, grown(from, wide))) return;
    for (let y = from.y; y < to.y; y++) {
      const body = { x: to.x, y, width: to.width, height: to.height };
      const onPlank = onTile(world, body, (shape, oneWay) => oneWay && steepest(shape) <= tuning.maxSlope);
      if (onPlank || boxes.some((box) => onBox(box, body))) this.fail(`it fell through ground at ${y + to.height}`);
    }
  }

  /** A moving block that stays squarely in line with the body must not end on the body's other side. */
  private checkSides(from: Rect, to: Rect, box: Box, pushes: number): void {
    // With a second platform at work, the body may have been carried round this one.
    if (pushes !== Math.abs(box.dx) + Math.abs(box.dy)) return;
    const was = { x: box.x - box.dx, y: box.y - box.dy, width: box.width, height: box.height };
    const { slipDistance, cornerCorrection, stepHeight } = this.cast.character.tuning;
    const places = [from, to, was, box];
    for (const [a, b, before, after] of [places, places.map(transposed)]) {
      if (side(a, before) * side(b, after) >= 0) continue;
      const inLine = Math.min(shared(a, before), shared(a, after), shared(b, before), shared(b, after));
      if (inLine > slipDistance + cornerCorrection + stepHeight) {
        this.fail(`a moving block went through it from ${from.x},${from.y}`);
      }
    }
  }
}
