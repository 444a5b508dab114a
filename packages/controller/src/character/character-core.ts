import { checkChoice, checkKeys, checkObject, refuse } from '../checks/check.js';
import type { Ability, ExtrasOf } from '../extension/ability.js';
import type { Point } from '../geometry.js';
import type { Direction } from '../level/level.js';
import { type Blueprint, begin, blueprintFor } from '../rules/blueprint.js';
import { BODY_OPTIONS, type BodyOptions, checkBody } from '../rules/body-options.js';
import { copyContext, positionOf } from '../rules/context.js';
import type { Env } from '../rules/env.js';
import { type CharacterEvent, checkEvent } from '../rules/events.js';
import { CompiledRuntime } from '../runtimes/compiled.js';
import type { Runtime } from '../runtimes/runtime.js';
import { mergeTuning, type Tuning } from '../tuning/tuning.js';
import type { Saved, World } from '../world/world.js';
import { type WorldCore, worldCore } from '../world/world-core.js';
import type { Character, CharacterOptions, CharacterSnapshot } from './character.js';
import { readCharacter, type SavedCharacter, writeCharacter } from './character-snapshot.js';
import { type Owner, Runner } from './runner.js';

/** Makes the runtime of a character whose `blueprint` and `env` are set. */
export type MakeRuntime = (character: CharacterCore) => Runtime;

export const compiled: MakeRuntime = ({ blueprint, env }) => new CompiledRuntime(blueprint, env);

/** The object in the user's hand. Each method checks what it is given, and runs as one call. */
export class CharacterCore extends Runner implements Character {
  readonly blueprint: Blueprint;
  env!: Env;
  readonly runtime: Runtime;
  /** As it was given them, so that tools can make another like it. */
  readonly abilities: readonly Ability[];
  readonly bodyOptions: Required<BodyOptions>;
  /** The worlds that it has left, newest first, so that a snapshot from before a door can be restored. */
  #past: readonly WeakRef<WorldCore>[] = [];

  constructor(options: CharacterOptions<Ability>, makeRuntime: MakeRuntime, owner?: Owner) {
    super(owner);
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
    this.owner?.forbid('enter');
    if (world.tickRate !== this.world.tickRate)
      refuse('world.tickRate', world.tickRate, `${this.world.tickRate}, as before`);
    const move = (): void => {
      if (world !== this.world) {
        // Ids of platforms and zones mean nothing in another world.
        const context = Object.assign(copyContext(this.context, this.blueprint.memoryKeys), { platform: 0, zones: [] });
        this.#switchTo(world);
        this.runtime.load(this.runtime.leaves, context);
      }
      this.runtime.send(event);
    };
    this.call(move, 'enter', world, position);
  }

  #switchTo(world: WorldCore): void {
    this.#past = [new WeakRef(this.world), ...this.#past.filter((ref) => ref.deref() && ref.deref() !== world)];
    this.env.world = world;
    this.rejoin();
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
      this.call(() => this.#switchTo(saved.world), 'enter', saved.world, positionOf(saved.context));
    this.env.probe.forgetTouches();
    const { taps, depth } = this.world.calls;
    const recorded = taps.length !== 0 && (depth === 0 || this.busy) ? writeCharacter(saved) : undefined;
    this.call(() => this.runtime.load(saved.leaves, saved.context), recorded && 'restore', recorded);
  }

  snapshot(): CharacterSnapshot {
    return writeCharacter(this.save());
  }

  restore(snapshot: CharacterSnapshot): void {
    const worlds = [this.world, ...this.#past.flatMap((ref) => ref.deref() ?? [])];
    this.load(readCharacter('snapshot', snapshot, this.blueprint, worlds));
  }

  stop(): void {
    this.owner?.forbid('stop');
    this.call(() => this.runtime.stop());
    this.retire();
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
