import { refuse } from '../checks/check.js';
import { type Character, createLoop, type Loop, type Subject, type World } from '../index.js';
import { type Controls, createControls } from '../input/index.js';

/** Something that takes part in a stage's ticks and frames. */
export interface StagePart {
  /** Before the world steps. `progress` says when the tick falls: 0 is the last frame, and 1 this one, `ticks` later. */
  beforeTick?(progress: number, ticks: number): void;
  afterTick?(): void;
  /** Once a frame, paused or not, with the arguments of a loop's `draw`. */
  draw?(alpha: number, seconds: number): void;
  /** When it leaves the stage. */
  dispose?(): void;
}

/** How a bound character or game is stepped. */
export interface PlayerOptions<S extends Subject = Subject> {
  /** Gives the input of each tick. By default it is keyboard and gamepad, from controls that the binding owns. */
  readonly input?: () => Parameters<S['step']>[0];
  /** If false, it is only drawn: for a character that a game steps, such as an enemy. Default true. */
  readonly step?: boolean;
}

/** A character or game that an engine's scene steps and draws. */
export interface Binding<S extends Subject = Subject> {
  readonly subject: S;
  /** The character itself, or the game's player. */
  readonly character: Character;
  /** The scene's loop, which all its bindings share: pause it, step it or slow it down. */
  readonly loop: Loop;
  /** The default controls, if no `input` was given. */
  readonly controls: Controls | undefined;
  /** Adds work that lasts as long as the binding. Returns the function that ends it sooner. */
  attach(part: StagePart): () => void;
  /** Stops stepping and drawing. The engine's objects are left as they are. */
  dispose(): void;
}

/** One fixed-step loop for all that is bound in a scene, so that each world steps once a tick. */
export interface Stage {
  readonly loop: Loop;
  /** Runs a frame that came this many milliseconds after the last. */
  advance(milliseconds: number): void;
  /** Returns the function that removes the part. */
  attach(part: StagePart): () => void;
  bind<S extends Subject>(subject: S, options: PlayerOptions<S>): Binding<S>;
  dispose(): void;
}

interface Player {
  readonly subject: Subject;
  readonly step: () => void;
}

/** In seconds. */
const maxCatchUp = 0.1;

const isGame = (subject: Subject): subject is Exclude<Subject, Character> => 'player' in subject;

/** The character itself, or a game's player. */
export function characterOf(subject: Subject): Character {
  if (typeof subject?.step !== 'function' || !subject.world) refuse('subject', subject, 'a character or a game');
  return isGame(subject) ? subject.player : subject;
}

/** A game steps its own world. Any other world steps before the first of its characters. */
function stepAll(players: ReadonlySet<Player>): void {
  const stepped = new Set<World>();
  for (const { subject, step } of players) {
    if (!isGame(subject)) continue;
    step();
    stepped.add(subject.world);
  }
  for (const { subject, step } of players) {
    if (isGame(subject)) continue;
    if (!stepped.has(subject.world)) subject.world.step();
    stepped.add(subject.world);
    step();
  }
}

/** Makes what an engine's package is built on. The engine calls `advance` on each frame. */
export function createStage(tickRate: number): Stage {
  const parts = new Set<StagePart>();
  const players = new Set<Player>();
  let clock = 0;
  // Both in ticks: how long this frame is, and how far into it the latest tick fell.
  let [frameLength, tickTime] = [0, 0];

  const loop = createLoop({
    tickRate,
    maxCatchUp,
    step() {
      tickTime++;
      const progress = tickTime < frameLength ? tickTime / frameLength : 1;
      for (const part of parts) part.beforeTick?.(progress, frameLength);
      stepAll(players);
      for (const part of parts) part.afterTick?.();
    },
    draw(alpha, seconds) {
      for (const part of parts) part.draw?.(alpha, seconds);
    },
  });
  loop.frame(clock);

  function attach(part: StagePart): () => void {
    parts.add(part);
    return () => {
      if (parts.delete(part)) part.dispose?.();
    };
  }

  function bind<S extends Subject>(subject: S, { input, step = true }: PlayerOptions<S>): Binding<S> {
    const rate = characterOf(subject).world.tickRate;
    if (rate !== tickRate) refuse("the world's tickRate", rate, `${tickRate}, like the scene's other worlds`);
    if (input !== undefined && typeof input !== 'function') refuse('options.input', input, 'a function');
    if (step && [...players].some((other) => characterOf(other.subject) === characterOf(subject))) {
      refuse('options.step', step, 'false, since another binding steps this character');
    }
    // Engines mark the keys that they listen to as handled, as Phaser's cursor keys do.
    const controls =
      step && !input && 'document' in globalThis ? createControls({ skipHandledKeys: false }) : undefined;
    const read = (): unknown => (input ? input() : controls?.read());
    const player = { subject, step: () => subject.step(read() as never) };
    if (step) players.add(player);
    const detachers = new Set<() => void>();
    const own: StagePart = {
      dispose() {
        players.delete(player);
        controls?.dispose();
        for (const detach of detachers) detach();
      },
    };
    return {
      subject,
      get character() {
        return characterOf(subject);
      },
      loop,
      controls,
      attach(part) {
        const detach = attach(part);
        // What arrives after the end, such as an inspector that was still loading, ends at once.
        if (parts.has(own)) detachers.add(detach);
        else detach();
        return () => {
          if (detachers.delete(detach)) detach();
        };
      },
      dispose: attach(own),
    };
  }

  return {
    loop,
    attach,
    bind,
    advance(milliseconds) {
      const passed = milliseconds > 0 ? Math.min(milliseconds, maxCatchUp * 1000) : 0;
      frameLength = loop.paused ? 0 : (passed / 1000) * loop.speed * tickRate;
      tickTime = -loop.alpha;
      clock += passed;
      loop.frame(clock);
    },
    dispose() {
      for (const part of parts) if (parts.delete(part)) part.dispose?.();
    },
  };
}
