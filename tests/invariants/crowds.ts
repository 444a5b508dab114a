import {
  type Ability,
  type Character,
  createCharacter,
  createWorld,
  type Direction,
  type Rect,
} from '@surefoot/controller';
import { type Cast, perform, type Staging } from '@surefoot/scenarios';
import fc from 'fast-check';
import { compareState, differ, GRAVITY_FIELDS, sameRect } from './laws.js';
import { machines } from './machines.js';
import { meets } from './outlines.js';
import { blocked, overlap, rectOf } from './pixels.js';
import { convoys, squeezes } from './squeezes.js';
import { trials } from './trials.js';
import { DIRECTIONS, turn, turnPoint, turnRect, upright } from './turn.js';

// Several characters in one world. The first plays the script, and the others hold its inputs late, or none.

type Runtime = 'actor' | 'compiled';

const int = (min: number, max: number) => fc.integer({ min, max });
const direction = fc.constantFrom<Direction>('down', ...DIRECTIONS);

/** Lengths are for 16 px tiles. Places are from the spawn, and near it, so that bodies meet and pile up. */
const extra = fc.record({
  x: fc.oneof(int(-4, 4), int(-40, 40)),
  y: int(-50, 4),
  width: fc.oneof(fc.constant(16), int(2, 24)),
  height: fc.oneof(fc.constant(16), int(2, 24)),
  kind: fc.constantFrom('crate', 'crate', 'solid', 'solid', 'plain'),
  delay: int(0, 40),
  gravity: fc.oneof({ weight: 5, arbitrary: fc.constant<Direction>('down') }, { weight: 1, arbitrary: direction }),
});
const zone = fc.record({ x: int(0, 140), y: int(0, 110), width: int(8, 80), height: int(8, 80), direction });

const crowdsIn = (trial: typeof trials) =>
  fc.record({
    trial,
    solid: fc.boolean(),
    extras: fc.array(extra, { minLength: 1, maxLength: 5, size: 'max' }),
    zones: fc.array(zone, { maxLength: 2 }),
    /** The seed of the order of the steps, which changes on every tick. */
    order: int(1, 1e6),
  });

export const crowds = crowdsIn(trials);
export const crowdsAmongMachines = crowdsIn(machines);
export type Crowd = typeof crowds extends fc.Arbitrary<infer Value> ? Value : never;

/** Crowds that platforms press together, which the general trials seldom bring about. */
export const crushes: fc.Arbitrary<Crowd> = fc.record({
  trial: fc.oneof(squeezes, convoys),
  solid: fc.constant(true),
  extras: fc.array(extra, { minLength: 1, maxLength: 4, size: 'max' }),
  zones: fc.constant([]),
  order: int(1, 1e6),
});

class Yard {
  readonly cast = {} as Cast;
  bodies: Character[] = [];
  readonly heard: unknown[] = [];
  /** Runs after each of the host's calls. */
  onCall: (() => unknown) | undefined;
  private readonly inputs: ReturnType<typeof perform>;
  private readonly past: object[] = [];
  private random: number;

  constructor(
    private readonly crowd: Crowd,
    private readonly staging: Staging,
    private readonly abilities: readonly Ability[],
    private readonly way: Direction = 'down',
  ) {
    this.random = crowd.order;
    this.build('compiled');
    this.inputs = perform(staging, this.cast, () => this.onCall?.());
  }

  build(runtime: Runtime, tunings: Character['tuning'][] = []): void {
    const { crowd, staging, abilities, way } = this;
    const { level, tuning, tickRate } = staging;
    const scaled = (length: number): number => Math.round((length * level.tileSize) / 16);
    const zones = crowd.zones.map(({ x, y, width, height, direction: gravityDirection }) => ({
      x: level.origin.x + scaled(x),
      y: level.origin.y + scaled(y),
      width: scaled(width),
      height: scaled(height),
      gravityDirection,
    }));
    const world = createWorld({ ...level, zones: [...level.zones, ...zones] }, { tickRate });
    const others = crowd.extras.map(({ x, y, width, height, kind, gravity }) => {
      const offset = turnPoint(way, { x: scaled(x), y: scaled(y) });
      return {
        position: { x: level.spawn.x + offset.x, y: level.spawn.y + offset.y },
        tuning: { ...tuning, width: Math.max(1, scaled(width)), height: Math.max(1, scaled(height)) },
        gravityDirection: gravity === 'down' ? way : gravity,
        ...(kind === 'crate' ? { pushable: true } : { solid: kind === 'solid', abilities }),
      };
    });
    const first = { position: level.spawn, tuning, abilities, solid: crowd.solid, gravityDirection: way };
    this.bodies = [first, ...others].map((options, i) => {
      const body = createCharacter({ ...options, tuning: tunings[i] ?? options.tuning, world, runtime });
      body.on('*', (signal) => this.heard.push([i, signal]));
      return body;
    });
    // One that is not solid, and is older than every solid one, is met only from its first call on.
    for (const body of this.bodies) body.refill();
    Object.assign(this.cast, { world, character: this.bodies[0] });
  }

  isSolid(i: number): boolean {
    return i === 0 ? this.crowd.solid : this.crowd.extras[i - 1].kind !== 'plain';
  }

  step(): boolean {
    const { done, value } = this.inputs.next();
    if (done) return false;
    this.past.unshift(value);
    this.past.length = Math.min(this.past.length, 41);
    this.cast.world.step();
    const waiting = this.bodies.map((_, i) => i);
    while (waiting.length) {
      this.random = (this.random * 48271) % 2147483647;
      const [i] = waiting.splice(this.random % waiting.length, 1);
      const { kind, delay } = this.crowd.extras[i - 1] ?? { delay: 0 };
      this.bodies[i].step(kind === 'crate' ? {} : this.past[delay]);
    }
    return true;
  }

  /** Moves all, through JSON, into a world and characters that have never been stepped. */
  transplant(runtime: Runtime): void {
    const [world, ...bodies] = JSON.parse(JSON.stringify([this.cast.world, ...this.bodies].map((it) => it.snapshot())));
    this.build(
      runtime,
      this.bodies.map(({ baseTuning }) => baseTuning),
    );
    // Those are the signals of a start that is about to be overwritten.
    this.heard.length = 0;
    this.cast.world.restore(world);
    this.bodies.forEach((body, i) => body.restore(bodies[i]));
  }
}

const living = ({ state }: Character): boolean => state !== 'dead' && state !== 'respawning';

/** When all have stepped, in any order, none has come to overlap another or a wall, and no rider has a gap under it. */
export function keepsApart(crowd: Crowd, abilities: readonly Ability[] = []): number {
  const yard = new Yard(crowd, crowd.trial.staging, abilities);
  const { bodies, cast } = yard;
  /** Each pair of bodies that overlap. A body that is in a wall is paired with itself. */
  const overlaps = (): [number, number][] => {
    const solids = cast.world.platforms.filter(({ options, state }) => !options.oneWay && state !== 'gone');
    const shaped = solids.filter(({ options, angle }) => options.outline || angle);
    const blocks = solids.filter((platform) => !shaped.includes(platform)).map(rectOf);
    const inShape = (box: Rect): boolean => shaped.some((platform) => meets(platform, box, 'surely'));
    const boxes = bodies.map(({ body }) => body);
    const pairs: [number, number][] = [];
    bodies.forEach(({ state, gravityDirection }, i) => {
      if (state === 'respawning' || blocked(cast.world, blocks, boxes[i], gravityDirection) || inShape(boxes[i]))
        pairs.push([i, i]);
      for (let j = 0; j < i; j++)
        if (overlap(boxes[i], boxes[j]) && (yard.isSolid(i) || yard.isSolid(j))) pairs.push([i, j]);
    });
    return pairs;
  };
  let old = overlaps();
  let tick = 0;
  const fail = (what: string): never => {
    const all = bodies.map(({ state, body, gravityDirection }) => [state, gravityDirection, ...Object.values(body)]);
    throw new Error(`On tick ${tick} ${what}: ${all.join(' | ')}`);
  };
  for (yard.onCall = () => (old = overlaps()); yard.step(); tick++) {
    const now = overlaps();
    for (const [i, j] of now) {
      if (living(bodies[i]) && living(bodies[j]) && !old.some((pair) => pair[0] === i && pair[1] === j))
        fail(`${i} and ${i === j ? 'a wall' : j} overlap`);
    }
    old = now;
    bodies.forEach((rider, i) => {
      const { standingOn } = rider.contacts;
      if (!standingOn || !living(rider)) return;
      const down = turnPoint(rider.gravityDirection, { x: 0, y: 1 });
      const lower = { ...rider.body, x: rider.body.x + down.x, y: rider.body.y + down.y };
      if (!overlap(lower, standingOn.body)) fail(`${i} has a gap under it`);
    });
  }
  return tick;
}

function inStep(ours: Yard, theirs: Yard, each: (tick: number) => void): number {
  for (let tick = 0; ; tick++) {
    each(tick);
    const more = ours.step();
    theirs.step();
    if (!more) return tick;
  }
}

/** A crowd that is moved to a fresh world every so many ticks, on each runtime in turn, has the same future. */
export function resumesTogether(crowd: Crowd, every: number, abilities: readonly Ability[] = []): number {
  const [ours, theirs] = [0, 1].map(() => new Yard(crowd, crowd.trial.staging, abilities));
  return inStep(ours, theirs, (tick) => {
    ours.bodies.forEach((body, i) => compareState(tick, body, theirs.bodies[i]));
    const [a, b] = [ours, theirs].map(({ heard }) => JSON.stringify(heard.splice(0)));
    if (a !== b) differ(tick, 'the signals', a, b);
    if (tick % every === 0) theirs.transplant(tick % (2 * every) ? 'actor' : 'compiled');
  });
}

/** A crowd that is turned with its level gives the turned traces. */
export function turnsTogether(given: Crowd, way: Direction, abilities: readonly Ability[] = []): number {
  const crowd = { ...given, zones: [], extras: given.extras.map((each) => ({ ...each, gravity: 'down' as const })) };
  const staging = upright(crowd.trial.staging);
  const [ours, theirs] = [new Yard(crowd, staging, abilities), new Yard(crowd, turn(way, staging), abilities, way)];
  return inStep(ours, theirs, (tick) =>
    ours.bodies.forEach((body, i) => {
      compareState(tick, body, theirs.bodies[i], GRAVITY_FIELDS);
      const [a, b] = [turnRect(way, body.body), theirs.bodies[i].body];
      if (!sameRect(a, b)) differ(tick, `body ${i}`, a, b);
    }),
  );
}
