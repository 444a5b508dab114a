import type { Ability, PlatformOptions, Point } from '@surefoot/controller';
import { castFor, perform, type Staging } from '@surefoot/scenarios';
import fc from 'fast-check';
import { meets } from './outlines.js';
import { blocked, onTile } from './pixels.js';
import { type Trial, trials } from './trials.js';

const int = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const maybe = <T>(arbitrary: fc.Arbitrary<T>, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const seconds = fc.tuple(int(6, 80), fc.constantFrom(0.1, -0.1)).map(([tenths, sign]) => tenths * sign);
const pair = (min: number, max: number) => fc.record({ x: int(min, max), y: int(min, max) });

/** Lengths are for 16 px tiles. `at` is measured from the spawn, so that the body meets it. */
const machine = fc.record({
  at: pair(-48, 24),
  size: fc.record({ x: int(4, 80), y: int(4, 40) }),
  outline: maybe(fc.oneof(fc.constant('ellipse'), fc.array(pair(0, 8), { minLength: 3, maxLength: 6 }))),
  move: maybe(pair(-50, 50)),
  speed: int(10, 300),
  turning: maybe(fc.record({ angle: maybe(int(-180, 180)), spin: seconds, tilt: maybe(int(5, 70)) }), 3),
  swinging: fc.oneof(
    fc.constant(undefined),
    fc.record({ pivot: pair(-40, 40), orbit: seconds, swing: maybe(int(5, 90)) }),
  ),
  crumble: fc.constantFrom(undefined, undefined, undefined, 0, 0.3),
  ease: fc.boolean(),
  oneWay: fc.constantFrom(false, false, true),
  startWhenStoodOn: fc.constantFrom(false, false, false, true),
});

type Drawn = typeof machine extends fc.Arbitrary<infer Value> ? Value : never;

function optionsOf(drawn: Drawn, { level }: Staging): PlatformOptions {
  const { at, size, outline, move, speed, turning, swinging, ...rest } = drawn;
  const scaled = ({ x, y }: Point) => ({
    x: Math.round((x * level.tileSize) / 16) + 0,
    y: Math.round((y * level.tileSize) / 16) + 0,
  });
  const from = (start: Point, by: Point) => ({
    x: Math.round(start.x) + scaled(by).x,
    y: Math.round(start.y) + scaled(by).y,
  });
  const corner = from(level.spawn, at);
  const { x: width, y: height } = scaled(size);
  const inBox = ({ x, y }: Point) => ({ x: Math.round((x * width) / 8), y: Math.round((y * height) / 8) });
  const options = {
    ...corner,
    width,
    height,
    outline: typeof outline === 'object' ? outline.map(inBox) : outline,
    ...(move && { path: [from(corner, move)], speed: (speed * level.tileSize) / 16 }),
    ...turning,
    ...(swinging && { ...swinging, pivot: scaled(swinging.pivot) }),
    ...(rest.crumble !== undefined && { returnAfter: 0.4 }),
    ...rest,
  };
  return JSON.parse(JSON.stringify(options));
}

/** The general trials, with shaped, turning, swinging and crumbling platforms around the spawn. */
export const machines: fc.Arbitrary<Trial> = fc
  .tuple(
    trials.filter(({ staging }) => staging.level.tileSize <= 35),
    fc.array(machine, { minLength: 1, maxLength: 3 }),
  )
  .map(([trial, drawn]) => {
    const added = drawn.map((each) => ({ call: 'addPlatform' as const, options: optionsOf(each, trial.staging) }));
    const setup = () => ({ ...trial.setup(), script: [...added, ...trial.staging.script] });
    const staging = { ...trial.staging, script: [...added, ...trial.staging.script] };
    return { staging, setup, [fc.toStringMethod]: () => JSON.stringify(setup()) };
  });

/** A free, living body is never left inside a solid, and is grounded only on something. Returns the ticks played. */
export function staysClear(staging: Staging, abilities: readonly Ability[] = []): number {
  const cast = castFor(staging, 'compiled', abilities);
  const { world, character } = cast;
  const living = (): boolean => character.state !== 'dead' && character.state !== 'respawning';
  let ticks = 0;
  let wasFree = false;
  let { platforms } = world;
  const fail = (what: string): never => {
    throw new Error(`On tick ${ticks} ${what}: ${JSON.stringify(character.body)}`);
  };
  const hear = (): void => {
    wasFree = false;
    platforms = world.platforms;
  };
  for (const input of perform(staging, cast, hear)) {
    const wasLiving = living();
    world.step();
    character.step(input);
    ticks++;
    const { body, grounded } = character;
    if (!living()) {
      wasFree = false;
      continue;
    }
    const inside = blocked(world, [], body) || platforms.some((it) => !it.options.oneWay && meets(it, body, 'surely'));
    // A body that respawns where there is no room says so on the next tick.
    if (wasLiving && inside && (wasFree || !character.context.stuck)) fail('the body is inside a solid');
    wasFree = !inside && !character.context.stuck;
    if (!wasFree || !grounded || onTile(world, body, () => true)) continue;
    const soles = { ...body, y: body.y + body.height, height: 1 };
    if (!platforms.some((it) => meets(it, soles, 'perhaps'))) fail('it is grounded on nothing');
  }
  return ticks;
}
