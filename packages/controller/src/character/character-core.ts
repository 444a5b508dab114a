import { checkChoice, checkKeys, refuse, SurefootError } from '../checks/check.js';
import type { Point, Rect } from '../geometry.js';
import type { Saved, World } from '../world/world.js';
import { type Tap, tell } from '../world/taps.js';
import { type WorldCore, worldCore } from '../world/world-core.js';
import type { Ability } from './ability.js';
import { blueprintFor } from './blueprint.js';
import type { Character, CharacterOptions, CharacterSnapshot, Contacts } from './character.js';
import { readCharacter, type SavedCharacter, writeCharacter } from './character-snapshot.js';
import { type Context, copyContext, newContext } from './context.js';
import type { Env } from './env.js';
import { type CharacterEvent, checkEvent, type Input } from './events.js';
import { Listeners } from './listeners.js';
import { begin } from './machine.js';
import { feet } from './placement.js';
import { ActorRuntime, CompiledRuntime, type Runtime, type StartActor } from './runtime.js';
import type { AnySignal } from './signals.js';
import { NO_INPUT } from './tick.js';
import { mergeTuning, type Tuning } from './tuning.js';

/** How a game makes a character its child. */
export interface Guardian {
  readonly taps: Tap[];
  readonly startActor: StartActor;
  /** Takes a compiled character's signals at once, as a parent takes an actor's. */
  readonly hear: (signal: AnySignal) => void;
  /** Runs the rules that a call from the host has set off. */
  readonly settle: () => void;
}

export class CharacterCore implements Character {
  readonly env: Env;
  readonly runtime: Runtime;
  readonly taps: Tap[];
  /** As it was given them, so that tools can make another like it. */
  readonly abilities: readonly Ability[];
  private readonly listeners: Listeners;
  /** The worlds that it has left, newest first, so that a snapshot from before a door can be restored. */
  private past: readonly WeakRef<WorldCore>[] = [];

  constructor(
    options: CharacterOptions<Ability>,
    readonly guardian?: Guardian,
  ) {
    const blueprint = blueprintFor(options.abilities);
    const compiled = checkChoice('runtime', options.runtime ?? 'actor', ['actor', 'compiled']) === 'compiled';
    this.taps = guardian?.taps ?? [];
    this.abilities = [...(options.abilities ?? [])];
    this.listeners = new Listeners(blueprint.signals);
    const env = (this.env = begin(blueprint, options, []));
    const hear = (signal: AnySignal): void => {
      this.listeners.queue.push(signal);
      // An event sent straight to the actor has no call of ours to finish first.
      if (!env.answered) this.deliver();
    };
    this.runtime = compiled ? new CompiledRuntime(env) : new ActorRuntime(env, hear, guardian?.startActor);
    this.updateListening();
  }

  get world(): WorldCore {
    return this.env.world;
  }
  get actor(): Character['actor'] {
    return this.runtime.actor;
  }
  get state(): string {
    return this.runtime.leaves[0]!.key;
  }
  get context(): Context {
    return this.runtime.context;
  }
  get tuning(): Tuning {
    return this.env.tuning;
  }
  get position(): Point {
    return feet(this.context);
  }
  get previous(): Point {
    return { x: this.context.previousX, y: this.context.previousY };
  }
  get velocity(): Point {
    return { x: this.context.vx + this.context.carryX, y: this.context.vy };
  }
  get body(): Rect {
    const { x, y, width, height } = this.context;
    return { x, y, width, height };
  }
  get grounded(): boolean {
    return this.context.grounded;
  }
  get facing(): 1 | -1 {
    return this.context.facing < 0 ? -1 : 1;
  }
  get contacts(): Contacts {
    const { grounded, ceiling, wall, platform } = this.context;
    return { floor: grounded, ceiling, left: wall < 0, right: wall > 0, platform };
  }
  get slope(): number {
    return this.context.slope;
  }
  get invulnerable(): boolean {
    return this.context.invulnerableTicks > 0;
  }

  step(input: Input = NO_INPUT): void {
    this.runtime.tick(input);
    if (this.env.listening || this.taps.length !== 0) this.finish('step', input);
  }

  /** After any call: tells the taps, and only then the listeners, whose own calls must be recorded after this one. */
  private finish(method: string, ...args: unknown[]): void {
    if (this.env.outbox.length) {
      const signals = this.env.outbox.splice(0);
      this.listeners.queue.push(...signals);
      for (const signal of signals) this.guardian?.hear(signal);
    }
    if (this.taps.length && !this.world.held) tell(this.taps, this, method, args);
    this.guardian?.settle();
    this.deliver();
  }

  private deliver(): void {
    if (!this.listeners.queue.length) return;
    if (this.world.held) this.world.held.push(this.listeners.flush);
    else this.listeners.flush();
  }

  private updateListening(): void {
    this.env.listening = !!this.runtime.actor || !!this.guardian || this.listeners.any;
  }

  on(type: string, listener: unknown): () => void {
    const stop = this.listeners.add(type, listener);
    this.updateListening();
    return () => {
      stop();
      this.updateListening();
    };
  }

  send(event: CharacterEvent): void {
    checkEvent(event);
    this.runtime.send(event);
    this.finish('send', event);
  }

  kill(cause?: string): void {
    this.send({ type: 'kill', cause });
  }

  respawn(position: Point): void {
    this.send({ type: 'respawn', position });
  }

  teleport(position: Point, options: object = {}): void {
    this.send({ ...checkKeys('options', options, ['keepSpeed']), type: 'teleport', position });
  }

  impulse(velocity: Point): void {
    this.send({ type: 'impulse', velocity });
  }

  knockback(velocity: Point, options: object = {}): void {
    this.send({ ...checkKeys('options', options, ['lockTime', 'invulnerableTime']), type: 'knockback', velocity });
  }

  resize(size: { readonly width?: number; readonly height?: number }): boolean {
    checkKeys('size', size, ['width', 'height']);
    const { width = this.context.width, height = this.context.height } = size;
    this.send({ type: 'resize', width, height });
    return this.context.width === width && this.context.height === height;
  }

  setTuning(changes: Partial<Tuning>): void {
    const old = this.tuning;
    this.env.retune(mergeTuning(old, changes, this.env.blueprint.fields));
    const { width, height } = this.tuning;
    if (width !== old.width || height !== old.height) this.runtime.send({ type: 'resize', width, height, force: true });
    this.finish('setTuning', changes);
  }

  enter(given: World, position: Point): void {
    const world = worldCore(given);
    const event = { type: 'teleport', position, keepSpeed: true } as const;
    checkEvent(event);
    if (this.guardian)
      throw new SurefootError("A game's characters stay in its world. Make a game for the next level.");
    if (world.tickRate !== this.world.tickRate)
      refuse('world.tickRate', world.tickRate, `${this.world.tickRate}, as before`);
    if (world !== this.world) {
      // Ids of platforms and zones mean nothing in another world.
      const { leaves, context } = this.save();
      this.runtime.load(leaves, Object.assign(context, { platform: 0, zones: [] }));
      this.switchTo(world);
    }
    this.runtime.send(event);
    this.finish('enter', world, position);
  }

  private switchTo(world: WorldCore): void {
    this.past = [new WeakRef(this.world), ...this.past.filter((ref) => ref.deref() && ref.deref() !== world)];
    this.env.world = world;
  }

  save(): SavedCharacter {
    const { blueprint, world } = this.env;
    const context = copyContext(this.runtime.context, newContext(blueprint.memory), blueprint.memoryKeys);
    return { saved: 'character', blueprint, world, leaves: this.runtime.leaves, context };
  }

  load(given: Saved<'character'>): void {
    const saved = given as SavedCharacter;
    if (saved?.blueprint !== this.env.blueprint) {
      refuse('saved', given, 'a result of save() on a character with the same abilities. For a snapshot, use restore');
    }
    const moved = saved.world !== this.env.world;
    if (moved) this.switchTo(saved.world);
    this.runtime.load(saved.leaves, saved.context);
    if (this.taps.length === 0) return;
    if (moved) this.finish('enter', saved.world, this.position);
    this.finish('restore', this.snapshot());
  }

  snapshot(): CharacterSnapshot {
    return writeCharacter(this.save());
  }

  restore(snapshot: CharacterSnapshot): void {
    const worlds = [this.world, ...this.past.flatMap((ref) => ref.deref() ?? [])];
    this.load(readCharacter('snapshot', snapshot, this.env.blueprint, worlds));
  }
}

/** The inside of a character, refusing anything else. */
export function characterCore(character: unknown): CharacterCore {
  return character instanceof CharacterCore
    ? character
    : refuse('character', character, 'a character from createCharacter');
}
