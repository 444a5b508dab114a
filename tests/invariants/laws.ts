import {
  type Ability,
  type Character,
  createCharacter,
  createCharacterMachine,
  createWorld,
  type Direction,
  defineAbility,
  type Point,
  type Rect,
} from '@surefoot/controller';
import { type Cast, castFor, mirror, perform, type Staging } from '@surefoot/scenarios';
import { createActor } from 'xstate';
import { Referee } from './referee.js';
import { turn, turnPoint, turnRect, upright } from './turn.js';

// Each law plays a staging, throws where it is broken, and returns the number of ticks played.

type Runtime = 'actor' | 'compiled';

/** No overlap, no crossing, a true `grounded`, no spare take-off, and only finite numbers. */
export function staysSound(staging: Staging, abilities: readonly Ability[] = []): number {
  const referee = new Referee(castFor(staging, 'compiled', abilities), abilities.length === 0);
  referee.run(staging);
  return referee.ticks;
}

/** One of two runs that are compared tick for tick. */
class Twin {
  private readonly inputs: ReturnType<typeof perform>;
  readonly heard: object[] = [];

  constructor(
    staging: Staging,
    readonly cast: Cast,
  ) {
    this.inputs = perform(staging, cast);
    this.listen();
  }

  listen(): void {
    this.cast.character.on('*', (signal) => this.heard.push(signal));
  }

  step(): boolean {
    const { done, value } = this.inputs.next();
    if (done) return false;
    this.cast.world.step();
    this.cast.character.step(value);
    return true;
  }
}

export function differ(tick: number, what: string, ours: unknown, theirs: unknown): never {
  throw new Error(`On tick ${tick} ${what} differs: ${JSON.stringify(ours)} against ${JSON.stringify(theirs)}`);
}

function compareSignals(tick: number, ours: Twin, theirs: Twin, change?: (key: string, value: unknown) => unknown) {
  if (ours.heard.length + theirs.heard.length === 0) return;
  const [a, b] = [ours.heard.splice(0), theirs.heard.splice(0)];
  if (JSON.stringify(a) !== JSON.stringify(b, change)) differ(tick, 'the signals', a, b);
}

const alike = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

export function compareState(tick: number, ours: Character, theirs: Character, except: string[] = []): void {
  if (ours.state !== theirs.state) differ(tick, 'the state', ours.state, theirs.state);
  const [a, b] = [ours.context, theirs.context];
  for (const key in a) {
    const [one, other] = [a[key], b[key]];
    if (one === other || key === 'env' || except.includes(key)) continue;
    if (Array.isArray(one) && one.length === other.length && one.every((each, i) => alike(each, other[i]))) continue;
    differ(tick, `context.${key}`, one, other);
  }
}

const samePoint = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
export const sameRect = (a: Rect, b: Rect): boolean => samePoint(a, b) && a.width === b.width && a.height === b.height;

const pose = ({ position, velocity, state, facing, slope, contacts }: Character, way: number) => [
  state,
  position.x * way,
  position.y,
  velocity.x * way,
  velocity.y,
  facing * way,
  slope * way,
  (Number(contacts.right) - Number(contacts.left)) * way,
  contacts.ceiling,
  contacts.platform,
];

const flipped = (key: string, value: unknown) => (['x', 'distance', 'side'].includes(key) ? -(value as number) : value);

/** A mirrored level with mirrored input gives the mirrored trace, to the last bit. */
export function mirrors(staging: Staging, abilities: readonly Ability[] = []): number {
  const [ours, theirs] = [staging, mirror(staging)].map((each) => new Twin(each, castFor(each, 'compiled', abilities)));
  for (let tick = 0; ; tick++) {
    const [a, b] = [pose(ours.cast.character, 1), pose(theirs.cast.character, -1)];
    if (a.some((value, i) => value !== b[i])) differ(tick, 'the mirror image', a, b);
    compareSignals(tick, ours, theirs, flipped);
    const more = ours.step();
    theirs.step();
    if (!more) return tick;
  }
}

export const GRAVITY_FIELDS = ['gravity', 'ownGravity', 'nextGravity'];

/** A level that is turned or flipped with its gravity and input gives the turned trace, to the last bit. */
export function turns(given: Staging, way: Direction, abilities: readonly Ability[] = []): number {
  const staging = upright(given);
  const turned = turn(way, staging);
  const { level, tuning, tickRate } = turned;
  const world = createWorld(level, { tickRate });
  const start = { world, position: level.spawn, tuning, abilities, gravityDirection: way };
  const ours = new Twin(turned, { world, character: createCharacter({ ...start, runtime: 'compiled' }) });
  const theirs = new Twin(staging, castFor(staging, 'compiled', abilities));
  const turnSignal = (key, value) => (key === 'position' || key === 'velocity' ? turnPoint(way, value) : value);
  const [a, b] = [ours.cast.character, theirs.cast.character];
  for (let tick = 0; ; tick++) {
    compareState(tick, a, b, GRAVITY_FIELDS);
    for (const key of ['position', 'previous', 'velocity'] as const) {
      if (!samePoint(a[key], turnPoint(way, b[key]))) differ(tick, key, a[key], turnPoint(way, b[key]));
    }
    if (!sameRect(a.body, turnRect(way, b.body))) differ(tick, 'the body', a.body, turnRect(way, b.body));
    compareSignals(tick, ours, theirs, turnSignal);
    const more = ours.step();
    theirs.step();
    if (!more) return tick;
  }
}

/** Plays two runs that must be the same in every field and signal. */
function inLockstep(ours: Twin, theirs: Twin): number {
  for (let tick = 0; ; tick++) {
    compareState(tick, ours.cast.character, theirs.cast.character);
    compareSignals(tick, ours, theirs);
    const more = ours.step();
    theirs.step();
    if (!more) return tick;
  }
}

/** Never true. It moves the collision cache by a distance that changes from tick to tick. */
const glance = (c, tick): boolean =>
  tick.solid(c.x + ((c.worldTick * 37) % 200) - 100, c.y - (c.worldTick % 70), 1, 1) && false;

const lookout = defineAbility({
  name: 'lookout',
  count: (c, tick) => void glance(c, tick),
  guards: { glance },
  transitions: (['always', 'decide', 'move'] as const).map((on) => ({
    from: ['idle', 'run', 'jump', 'fall'],
    on,
    guard: 'glance',
    to: 'fall',
  })),
});

/** An ability that only looks around changes nothing. */
export function ignoresGlances(staging: Staging): number {
  return inLockstep(
    new Twin(staging, castFor(staging, 'compiled')),
    new Twin(staging, castFor(staging, 'compiled', [lookout])),
  );
}

/** A solid character that it never meets changes nothing, though platforms then move it in the world's step. */
export function ignoresStrangers(staging: Staging, abilities: readonly Ability[] = []): number {
  const [ours, theirs] = [0, 1].map(() => new Twin(staging, castFor(staging, 'compiled', abilities)));
  const { x, y } = staging.level.spawn;
  createCharacter({ world: theirs.cast.world, position: { x, y: y - 1e6 }, solid: true, runtime: 'compiled' });
  return inLockstep(ours, theirs);
}

/** Moves a run, through JSON, into a world and a character that have never been stepped. */
function transplant(twin: Twin, { level, tickRate }: Staging, runtime: Runtime, abilities: readonly Ability[]): void {
  const { cast } = twin;
  const { tuning } = cast.character;
  const saved = JSON.parse(JSON.stringify({ world: cast.world.snapshot(), character: cast.character.snapshot() }));
  cast.world = createWorld(level, { tickRate });
  cast.character = createCharacter({ world: cast.world, position: level.origin, tuning, abilities, runtime });
  twin.listen();
  cast.world.restore(saved.world);
  cast.character.restore(saved.character);
}

/**
 * An unbroken compiled run has the same state and signals as one that is moved to a fresh instance every so many
 * ticks, taking `runtimes` in turn.
 */
export function resumes(
  staging: Staging,
  every: number,
  runtimes: Runtime[],
  abilities: readonly Ability[] = [],
): number {
  const ours = new Twin(staging, castFor(staging, 'compiled', abilities));
  const theirs = new Twin(staging, castFor(staging, runtimes[0], abilities));
  const snapshots = ({ cast }: Twin) => JSON.stringify([cast.world.snapshot(), cast.character.snapshot()]);
  for (let tick = 0; ; tick++) {
    compareState(tick, ours.cast.character, theirs.cast.character);
    compareSignals(tick, ours, theirs);
    if (tick % every === every - 1) {
      if (snapshots(ours) !== snapshots(theirs)) differ(tick, 'the snapshot', snapshots(ours), snapshots(theirs));
      transplant(theirs, staging, runtimes[((tick + 1) / every) % runtimes.length], abilities);
    }
    // Loading a world forgets every piece that was gathered, which must change nothing.
    if (tick % 7 === 0) theirs.cast.world.restore(theirs.cast.world.snapshot());
    const more = ours.step();
    theirs.step();
    if (!more) return tick;
  }
}

const leafOf = (value: unknown): string => (typeof value === 'string' ? value : leafOf(Object.values(value)[0]));

/** The compiled runtime agrees with the machine as XState alone runs it, with none of this package's short cuts. */
export function matchesXState(whole: Staging, abilities: readonly Ability[] = []): number {
  // A bare actor takes no new tuning.
  const staging = { ...whole, script: whole.script.filter((step) => !('changes' in step)) };
  const { level, tuning, tickRate, facing } = staging;
  const world = createWorld(level, { tickRate });
  const machine = (createCharacterMachine(abilities) as any).provide({});
  const actor = createActor(machine, { input: { world, position: level.spawn, tuning, facing } }).start();
  const character = {
    on: (type, listener) => actor.on(type, listener),
    step: (input) => actor.send({ type: 'tick', input }),
    kill: () => actor.send({ type: 'kill' }),
    respawn: (position) => actor.send({ type: 'respawn', position }),
    teleport: (position) => actor.send({ type: 'teleport', position }),
    impulse: (velocity) => actor.send({ type: 'impulse', velocity }),
    knockback: (velocity) => actor.send({ type: 'knockback', velocity }),
    resize: (size) => actor.send({ type: 'resize', ...size }),
    get state() {
      return leafOf(actor.getSnapshot().value);
    },
    get context() {
      return actor.getSnapshot().context;
    },
  } as unknown as Character;
  const ours = new Twin(staging, castFor(staging, 'compiled', abilities));
  const theirs = new Twin(staging, { world, character });
  for (let tick = 0; ; tick++) {
    compareState(tick, ours.cast.character, character);
    compareSignals(tick, ours, theirs);
    const more = ours.step();
    theirs.step();
    if (!more) return tick;
  }
}

/**
 * Under steady input in a steady place, the state settles. After the script, with all that moves taken away, each
 * direction is held in turn. A body that then stays in one small spot must keep one state, and send no signals.
 */
export function settles(staging: Staging, abilities: readonly Ability[] = []): number {
  const twin = new Twin(staging, castFor(staging, 'compiled', abilities));
  const { world, character } = twin.cast;
  let ticks = 0;
  while (twin.step()) ticks++;
  for (const box of [...world.platforms, ...world.zones]) if (box.options.path) box.remove();
  const saved = character.save();
  for (const moveX of [1, -1, 0]) {
    character.load(saved);
    const step = (): void => {
      twin.heard.length = 0;
      world.step();
      character.step({ moveX });
    };
    for (let tick = 0; tick < 3 * world.tickRate; tick++) step();
    const frames = Array.from({ length: world.tickRate }, () => {
      step();
      const { conveyor } = character.context as any;
      const { x, y } = character.body;
      return { x, y, conveyor, state: character.state, signals: twin.heard.map(({ type }: any) => type) };
    });
    ticks += 4 * world.tickRate;
    const signals = frames.flatMap((frame) => frame.signals).filter((type) => type !== 'hurt');
    const spread = (axis) => Math.max(...frames.map((at) => at[axis])) - Math.min(...frames.map((at) => at[axis]));
    // A spring keeps a body bouncing, as it is meant to.
    if (Math.max(spread('x'), spread('y')) > world.tileSize / 2 || signals.includes('bounced')) continue;
    // So does a belt that throws it off each time it steps on.
    if (signals.includes('landed') && frames.some(({ conveyor }) => conveyor !== 0)) continue;
    const changes = frames.filter(({ state }, i) => i > 0 && state !== frames[i - 1].state).length;
    // One that is faster than the body carries it back to the ground that it came from, each time.
    const returned = frames.some(({ conveyor }) => conveyor !== frames[0].conveyor) && spread('x') > 0;
    const spare = signals.filter((type) => !returned || (type !== 'boarded' && type !== 'alighted'));
    if (changes + spare.length > 5) {
      const tail = frames.slice(-8).map(({ x, y, state }) => `${x},${y} ${state}`);
      throw new Error(
        `With moveX ${moveX} held, it flickers: ${tail.join('; ')}. Signals: ${[...new Set(signals)].join()}`,
      );
    }
  }
  return ticks;
}
