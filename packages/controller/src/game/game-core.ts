import { type AnyActorRef, type AnyMachineSnapshot, createActor } from 'xstate';
import type { Ability } from '../character/ability.js';
import type { CharacterCore } from '../character/character-core.js';
import { type Input, readButtons } from '../character/events.js';
import { Listeners } from '../character/listeners.js';
import type { AnySignal } from '../character/signals.js';
import { NO_INPUT } from '../character/tick.js';
import { RESTORE, restorable } from '../chart/restorable.js';
import {
  checkBoolean,
  checkChoice,
  checkKeys,
  checkList,
  checkNumber,
  checkRect,
  refuse,
  SurefootError,
} from '../checks/check.js';
import { type Point, type Rect, round } from '../geometry.js';
import { checkEntity } from '../level/check-parts.js';
import type { Entity, Level } from '../level/level.js';
import type { Saved } from '../world/world.js';
import { type Tap, tell } from '../world/taps.js';
import { WorldCore } from '../world/world-core.js';
import { type GameContext, gameMachine, PLAYER } from './chart.js';
import type { Child, SavedChild } from './child.js';
import { checkKind, type EntityKind } from './entity.js';
import { BODY, Family } from './family.js';
import type { Game, GameOptions, GameSnapshot } from './game.js';
import { readGame, type SavedGame, writeGame } from './game-snapshot.js';
import { loadChildren } from './load-children.js';
import { coinValue, pickups } from './pickups.js';
import { projectile, projectileFor } from './projectile.js';
import { sendTouches } from './touches.js';

const OPTIONS = ['level', 'tuning', 'abilities', 'entities', 'runtime', 'tickRate', 'respawnDelay', 'loseCoinsOnDeath'];
/** Signals answered in one call after which rules count as setting each other off for ever. */
const MOST_SIGNALS = 1_000_000;

let builtIn: readonly EntityKind[] | undefined;

export class GameCore implements Game {
  readonly level: Level;
  readonly world: WorldCore;
  readonly player: CharacterCore;
  readonly actor: AnyActorRef;
  readonly family: Family;
  readonly runtime: 'actor' | 'compiled' | undefined;
  /** What a replay needs to make the same game again. */
  readonly rules: {
    readonly entities: readonly string[];
    readonly respawnDelay: number;
    readonly loseCoinsOnDeath: boolean;
  };
  /** Shared with its characters. */
  readonly taps: Tap[] = [];
  /** The level's own entities as they start, by serial. */
  readonly original = new Map<number, SavedChild>();
  private readonly listeners = new Listeners();
  private readonly inbox: (readonly [AnySignal, Child | undefined])[] = [];
  private readonly start: SavedGame;
  private nextSerial: number;
  /** The serials of the level's own entities that are gone. */
  removed: readonly number[] = [];
  private total:
    | { readonly entities: readonly Child[]; readonly context: GameContext; readonly value: number }
    | undefined;

  constructor(options: GameOptions<Ability>) {
    checkKeys('options', options, OPTIONS);
    const { level, tuning, abilities, runtime, tickRate } = options;
    const world = (this.world = new WorldCore(level, { tickRate }));
    this.level = world.level ?? refuse('level', level, 'a level');
    this.runtime = runtime;
    const own = checkList('entities', options.entities ?? []).map((kind, i) => checkKind(`entities[${i}]`, kind));
    builtIn ??= [...pickups(), projectile()];
    const family = (this.family = new Family(this, new Map([...builtIn, ...own].map((kind) => [kind.type, kind]))));
    const respawnDelay = checkNumber('respawnDelay', options.respawnDelay ?? 0.5, 0, 3600);
    const loseCoinsOnDeath = checkBoolean('loseCoinsOnDeath', options.loseCoinsOnDeath ?? false);
    this.rules = { entities: own.map(({ type }) => type), respawnDelay, loseCoinsOnDeath };

    const machine = gameMachine({
      start: { x: level.spawn.x, y: level.spawn.y },
      respawnTicks: round(respawnDelay * world.tickRate),
      loseCoinsOnDeath,
      tick: () => world.tick,
      newcomers: () => family.newcomers,
      passOn: (signal) => this.hear(signal),
    });
    const logic = restorable(machine, (transition) => (snapshot, event, scope) => {
      for (const overhear of family.overhearers) overhear('game', event);
      return transition(snapshot, event, scope);
    });
    this.actor = createActor(logic, { id: 'game' }).start();
    this.player = family.addCharacter(PLAYER, { world, position: level.spawn, tuning, abilities, runtime });
    const entities = (level.entities ?? []).map(
      (entity, i) => [checkEntity(`level.entities[${i}]`, entity), i + 1] as const,
    );
    this.nextSerial = entities.length + 1;
    for (const child of family.add(entities.filter(([{ type }]) => family.kinds.has(type)))) {
      child.keepSolid();
      this.original.set(child.serial, child.save());
    }
    this.start = this.save();
  }

  private get machineState(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }
  private get context(): GameContext {
    return this.machineState.context as GameContext;
  }
  get finished(): boolean {
    return this.machineState.value === 'finished';
  }
  get coins(): number {
    return this.context.coins;
  }
  get totalCoins(): number {
    const { context, entities } = this;
    if (this.total?.entities !== entities || this.total.context !== context) {
      // Counted from what is left, so that removing a collected coin does not lower it.
      const left = entities.filter((child) => child.type === 'coin' && child.state !== 'collected');
      this.total = { entities, context, value: left.reduce((sum, coin) => sum + coinValue(coin), context.coins) };
    }
    return this.total.value;
  }
  get deaths(): number {
    return this.context.deaths;
  }
  get time(): number {
    return (this.finished ? this.context.finishedAt : this.world.tick) / this.world.tickRate;
  }
  get respawnPoint(): Point {
    return { ...this.context.respawnPoint };
  }
  get entities(): readonly Child[] {
    return this.family.all;
  }

  entitiesIn(box: Rect): Child[] {
    return this.family.near(checkRect('box', box, 0), 0);
  }

  on(type: string, listener: unknown): () => void {
    return this.listeners.add(type, listener);
  }

  step(input: Input = NO_INPUT): void {
    const { world, player, family } = this;
    readButtons(input, player.env.blueprint.buttons);
    if (world.held) throw new SurefootError('game.step was called from inside a step.');
    this.run(this, 'step', [input], () => {
      world.step();
      // Only the wait for a respawn counts ticks, so the machine is not woken for any other.
      if (this.machineState.value === 'dying') this.actor.send({ type: 'tick' });
      player.step(this.finished ? NO_INPUT : input);
      this.answer();
      for (const child of family.movers) {
        if (!family.byId.has(child.id)) continue;
        child.previous = { x: child.x, y: child.y };
        child.kind.step?.(child, this);
        this.answer();
      }
      sendTouches(player, family);
    });
  }

  /** Runs a call. If it is the host's own, the rules then answer its signals, and taps and listeners hear last. */
  run<T>(source: object, method: string | undefined, args: readonly unknown[], call: () => T): T {
    const { world } = this;
    if (world.held) return call();
    const held: (() => void)[] = (world.held = []);
    let result: T;
    try {
      result = call();
      this.answer();
    } finally {
      world.held = undefined;
      this.inbox.length = 0;
    }
    if (method) tell(this.taps, source, method, args);
    for (const flush of held) flush();
    this.listeners.flush();
    if (this.family.errors.length) throw this.family.errors.splice(0)[0];
    return result;
  }

  settle(): void {
    if (this.inbox.length) this.run(this, undefined, [], () => {});
  }

  private hear(signal: AnySignal): void {
    const { from } = signal;
    const { byId, speaker } = this.family;
    if (signal.type.startsWith('xstate.')) return;
    const child = typeof from === 'string' && from.endsWith(BODY) ? byId.get(from.slice(0, -BODY.length)) : speaker;
    if (from === PLAYER ? signal.type === 'shot' : child)
      this.inbox.push([signal, from === PLAYER ? undefined : child]);
  }

  private answer(): void {
    for (let count = 0; this.inbox.length; count++) {
      const [signal, child] = this.inbox.shift()!;
      if (count > MOST_SIGNALS)
        throw new SurefootError(`The entities' rules never rest: "${signal.type}" keeps coming.`);
      if (signal.type === 'shot' && signal.from) this.spawn(projectileFor(signal, child?.id ?? PLAYER));
      if (!child) continue;
      const named = { ...signal, id: child.id };
      const { rules = {} } = child.kind;
      if (!signal.from) this.listeners.queue.push(named);
      if (Object.hasOwn(rules, signal.type)) rules[signal.type]!(named, child, this);
    }
  }

  spawn(given: Entity): Child {
    const entity = checkEntity('entity', given);
    checkChoice('entity.type', entity.type, [...this.family.kinds.keys()]);
    return this.run(this, 'spawn', [entity], () => {
      const [child] = this.family.add([[entity, this.nextSerial]]);
      this.nextSerial++;
      this.family.changed.add(child!);
      child!.keepSolid();
      return child!;
    });
  }

  remove(id: string): void {
    const child = this.family.byId.get(id);
    // Two rules may well remove the same entity on one tick.
    if (!child && this.world.held) return;
    if (!child) refuse('id', id, "the id of one of the game's entities");
    this.run(this, 'remove', [id], () => {
      child.keepSolid(false);
      this.family.dismiss(child);
      if (this.original.has(child.serial)) this.removed = [...this.removed, child.serial].sort((a, b) => a - b);
    });
  }

  restart(): void {
    this.run(this, 'restart', [], () => {
      this.load(this.start);
      const { width, height } = this.player.tuning;
      this.player.send({ type: 'resize', width, height, force: true });
      this.listeners.queue.push({ type: 'restarted' });
    });
  }

  save(): SavedGame {
    return this.saveWith(this.player.save());
  }

  /** A save around one of the player's that is already made. */
  saveWith(player: SavedGame['player']): SavedGame {
    const { world, context, nextSerial, removed } = this;
    const state = this.machineState.value as string;
    const children = this.family.save();
    return { saved: 'game', world: world.save(), player, state, context, nextSerial, children, removed };
  }

  load(given: Saved<'game'>): void {
    const saved = given as SavedGame;
    if (saved?.world?.world !== this.world)
      refuse('saved', given, "a result of this game's save(). For a snapshot, use restore");
    const outermost = !this.world.held;
    this.run(this, undefined, [], () => {
      loadChildren(this, saved);
      this.world.load(saved.world);
      this.player.load(saved.player);
      this.actor.send({ type: RESTORE, value: saved.state, context: saved.context });
      this.nextSerial = saved.nextSerial;
      this.removed = saved.removed;
    });
    if (outermost) tell(this.taps, this, 'restore', [this.snapshot()]);
  }

  snapshot(): GameSnapshot {
    return writeGame(this);
  }

  restore(snapshot: GameSnapshot): void {
    const saved = readGame('snapshot', snapshot, this);
    const before = this.save();
    try {
      this.load(saved);
    } catch (error) {
      // Only an entity's own machine can tell that its properties are bad, and only when it is made.
      loadChildren(this, before);
      throw error instanceof SurefootError ? new SurefootError(`In snapshot.entities: ${error.message}`) : error;
    }
  }
}
