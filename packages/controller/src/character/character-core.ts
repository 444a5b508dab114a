import { checkChoice, checkKeys, checkObject, refuse, SurefootError } from '../checks/check.js';
import type { Ability, ExtrasOf } from '../extension/ability.js';
import type { Point } from '../geometry.js';
import type { Direction } from '../level/level.js';
import { type Blueprint, begin, blueprintFor } from '../rules/blueprint.js';
import { copyContext, positionOf } from '../rules/context.js';
import type { Env } from '../rules/env.js';
import { type CharacterEvent, checkEvent, type Input, NO_INPUT, type Shove } from '../rules/events.js';
import { BODY_OPTIONS, type BodyOptions, checkBody, Neighbour } from '../rules/neighbours.js';
import type { AnySignal } from '../rules/signals.js';
import { CompiledRuntime } from '../runtimes/compiled.js';
import type { Runtime } from '../runtimes/runtime.js';
import { mergeTuning, type Tuning } from '../tuning/tuning.js';
import { Bodies, FIRST_BODY } from '../world/bodies.js';
import type { Calls } from '../world/calls.js';
import type { Saved, World } from '../world/world.js';
import { type WorldCore, worldCore } from '../world/world-core.js';
import type { Character, CharacterOptions, CharacterSnapshot } from './character.js';
import { readCharacter, type SavedCharacter, writeCharacter } from './character-snapshot.js';
import { Listeners } from './listeners.js';
import { Readings } from './readings.js';

/** The game that a character belongs to. */
export interface Owner {
  /** Its name in replays and messages. */
  readonly id: string;
  /** Its number among the game's characters, the same after a restore. */
  readonly serial: number;
  /** Hears that a call has run, with the signals that it sent. */
  changed(signals: readonly AnySignal[]): void;
}

/** Makes the runtime of a character whose `blueprint` and `env` are set. */
export type MakeRuntime = (character: CharacterCore) => Runtime;

export const compiled: MakeRuntime = ({ blueprint, env }) => new CompiledRuntime(blueprint, env);

export class CharacterCore extends Readings implements Character {
  readonly blueprint: Blueprint;
  env!: Env;
  readonly runtime: Runtime;
  /** As it was given them, so that tools can make another like it. */
  readonly abilities: readonly Ability[];
  readonly bodyOptions: Required<BodyOptions>;
  /** Itself as others meet it, once its world has had a solid character. */
  private neighbour: Neighbour | undefined = undefined;
  private bodyId = 0;
  private readonly listeners = new Listeners();
  /** While one of its calls runs: the calls of the world that it began in. */
  busy: Calls | undefined = undefined;
  private stopped = false;
  /** The worlds that it has left, newest first, so that a snapshot from before a door can be restored. */
  private past: readonly WeakRef<WorldCore>[] = [];

  constructor(
    options: CharacterOptions<Ability>,
    makeRuntime: MakeRuntime,
    readonly owner?: Owner,
  ) {
    super();
    checkKeys('options', options, [
      'world',
      'position',
      'tuning',
      'facing',
      'abilities',
      'gravityDirection',
      'disabled',
      'runtime',
      ...BODY_OPTIONS,
    ]);
    this.blueprint = blueprintFor(options.abilities);
    this.abilities = [...(options.abilities ?? [])];
    this.bodyOptions = checkBody(options);
    begin(this.blueprint, options, (env) => {
      this.env = env;
      this.join(this.bodyOptions.solid);
    });
    this.runtime = makeRuntime(this);
    this.neighbour?.show(this.context);
    this.updateListening();
  }

  /** The same as `call`, written out so that a tick makes no closure. */
  step(input: Input = NO_INPUT): void {
    if (this.busy !== undefined || this.stopped) return this.postpone(this.step.bind(this, input));
    const calls = (this.busy = this.env.world.calls);
    calls.depth++;
    try {
      if (this.env.world.bodies === undefined) this.runtime.tick(input);
      else this.tickAmongBodies(input);
    } catch (error) {
      this.fail(calls, error);
    }
    this.finish(calls);
    if (!calls.idle) calls.end(this, 'step', input);
  }

  private tickAmongBodies(input: Input): void {
    const neighbour = this.neighbour ?? this.join(false)!;
    neighbour.begin();
    this.runtime.tick(input);
    neighbour.end();
  }

  shove(event: Shove): void {
    this.call(() => {
      this.neighbour!.begin(event.how);
      this.runtime.send(event as unknown as CharacterEvent);
      this.neighbour!.end();
    });
  }

  /** Takes its place among its world's bodies, if there are any or it is solid itself. */
  join(solid: boolean): Neighbour | undefined {
    const { env } = this;
    const { world } = env;
    this.bodyId ||= FIRST_BODY + (this.owner?.serial ?? FIRST_BODY / 2 + world.population++);
    if (solid) world.bodies ??= new Bodies();
    if (this.neighbour?.solid === solid) return this.neighbour;
    this.leave();
    const neighbour = world.bodies && new Neighbour(this.bodyId, this.bodyOptions, solid, this, world.bodies);
    if (this.runtime) neighbour?.show(this.context);
    return (this.neighbour = env.pusher = env.probe.crowd = env.probe.guests = neighbour);
  }

  private leave(): void {
    const { env, neighbour } = this;
    if (!neighbour) return;
    neighbour.bodies.remove(neighbour);
    // The lists that others reuse may keep its piece for a while, and must not keep the character.
    Object.assign(neighbour, { character: undefined });
    this.neighbour = env.pusher = env.probe.crowd = env.probe.guests = undefined;
  }

  /** Runs one of the public calls. Without a `method` it is not recorded. */
  call(work: () => void, method?: string, ...args: unknown[]): void {
    if (this.busy !== undefined || this.stopped) return this.postpone(() => this.call(work, method, ...args));
    const calls = (this.busy = this.env.world.calls);
    calls.depth++;
    try {
      this.join(this.neighbour?.solid ?? false);
      work();
      this.neighbour?.show(this.context);
    } catch (error) {
      this.fail(calls, error);
    }
    this.finish(calls);
    calls.end(this, method, ...args);
  }

  /** A call from the middle of another waits for its end. */
  private postpone(job: () => void): void {
    if (!this.stopped) this.later(job);
  }

  private fail(calls: Calls, error: unknown): never {
    this.runtime.signals.length = 0;
    this.finish(calls);
    throw error;
  }

  private finish(calls: Calls): void {
    const { listeners, runtime } = this;
    const signals = runtime.signals.length === 0 ? runtime.signals : runtime.signals.splice(0);
    this.busy = undefined;
    if (signals.length !== 0 && listeners.any) {
      for (const signal of signals) listeners.tell(signal);
      calls.later(listeners.flush);
    }
    this.owner?.changed(signals);
    calls.depth--;
  }

  /** Runs a callback of the host once the present call has ended, in turn with the listeners. */
  later(job: () => void): void {
    this.listeners.add(job);
    (this.busy ?? this.world.calls).later(this.listeners.flush);
  }

  private updateListening(): void {
    this.env.listening = !!this.runtime.actor || !!this.owner || this.listeners.any;
  }

  on(type: string, listener: unknown): () => void {
    if (type !== '*') checkChoice('signal', type, this.blueprint.signals);
    const stop = this.listeners.on(type, listener);
    this.updateListening();
    return () => {
      stop();
      this.updateListening();
    };
  }

  send(event: CharacterEvent): void {
    if (checkObject('event', event) && event.type === 'tick') return this.step(event.input);
    checkChoice('event.type', event.type, this.blueprint.calls);
    checkEvent(event, this.blueprint);
    this.call(() => this.runtime.send(event), 'send', event);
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
    const retune = (): void => {
      const old = this.tuning;
      this.env.retune(mergeTuning(this.baseTuning, changes, this.blueprint.fields));
      const { width, height } = this.tuning;
      if (width === old.width && height === old.height) return;
      this.runtime.send({ type: 'resize', width, height, force: true });
    };
    this.call(retune, 'setTuning', changes);
  }

  setModifier(name: string, changes: object | null): void {
    this.send({ type: 'setModifier', name, changes });
  }

  setGravityDirection(direction: Direction): void {
    this.send({ type: 'setGravityDirection', direction });
  }

  enable(ability: string): void {
    this.send({ type: 'enable', ability });
  }

  disable(ability: string): void {
    this.send({ type: 'disable', ability });
  }

  refill(): void {
    this.send({ type: 'refill' });
  }

  enter(given: World, position: Point): void {
    const world = worldCore(given);
    const event = { type: 'teleport', position, keepSpeed: true } as const;
    checkEvent(event, this.blueprint);
    if (this.owner) throw new SurefootError("A game's characters stay in its world. Make a game for the next level.");
    if (world.tickRate !== this.world.tickRate)
      refuse('world.tickRate', world.tickRate, `${this.world.tickRate}, as before`);
    const move = (): void => {
      if (world !== this.world) {
        // Ids of platforms and zones mean nothing in another world.
        const context = Object.assign(copyContext(this.context, this.blueprint.memoryKeys), { platform: 0, zones: [] });
        this.switchTo(world);
        this.runtime.load(this.runtime.leaves, context);
      }
      this.runtime.send(event);
    };
    this.call(move, 'enter', world, position);
  }

  private switchTo(world: WorldCore): void {
    this.past = [new WeakRef(this.world), ...this.past.filter((ref) => ref.deref() && ref.deref() !== world)];
    this.env.world = world;
    this.leave();
    this.bodyId = 0;
    this.join(this.bodyOptions.solid);
  }

  save(): SavedCharacter {
    const { blueprint, world, runtime } = this;
    return { saved: 'character', blueprint, world, leaves: runtime.leaves, context: runtime.keep() };
  }

  load(given: Saved<'character'>): void {
    const saved = given as SavedCharacter;
    if (saved?.blueprint !== this.blueprint) {
      refuse('saved', given, 'a result of save() on a character with the same abilities. For a snapshot, use restore');
    }
    if (saved.world !== this.world)
      this.call(() => this.switchTo(saved.world), 'enter', saved.world, positionOf(saved.context));
    this.env.probe.forgetTouches();
    const { taps, depth } = this.world.calls;
    const recorded = taps.length !== 0 && (depth === 0 || this.busy) ? writeCharacter(saved) : undefined;
    this.call(() => this.runtime.load(saved.leaves, saved.context), recorded && 'restore', recorded);
  }

  snapshot(): CharacterSnapshot {
    return writeCharacter(this.save());
  }

  restore(snapshot: CharacterSnapshot): void {
    const worlds = [this.world, ...this.past.flatMap((ref) => ref.deref() ?? [])];
    this.load(readCharacter('snapshot', snapshot, this.blueprint, worlds));
  }

  stop(): void {
    if (this.owner) throw new SurefootError("A game's characters stop with it. Stop the game, or remove the entity.");
    this.call(() => this.runtime.stop());
    this.retire();
  }

  /** Makes later calls do nothing. Signals that are on their way are still heard. */
  retire(): void {
    this.stopped = true;
    this.leave();
    this.later(() => this.listeners.clear());
  }
}

/** The inside of a character, refusing anything else. */
export function characterCore(character: unknown): CharacterCore {
  return character instanceof CharacterCore
    ? character
    : refuse('character', character, 'a character from createCharacter');
}

/** Makes a character on the compiled runtime. It is in the state that fits its place before its first step. */
export function createCharacter<A extends Ability = never>(
  options: CharacterOptions<A> & { readonly runtime?: 'compiled' },
): Character<ExtrasOf<A>> {
  if (options?.runtime !== undefined && options.runtime !== 'compiled')
    refuse('runtime', options.runtime, "'compiled'. For an actor, import createCharacter from 'surefoot/controller'");
  return new CharacterCore(options as CharacterOptions<Ability>, compiled) as unknown as Character<ExtrasOf<A>>;
}
