import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { CharacterCore } from '../character/character-core.js';
import { Listeners } from '../character/listeners.js';
import {
  checkBoolean,
  checkChoice,
  checkEach,
  checkInteger,
  checkKeys,
  checkNumber,
  checkObject,
  checkPoint,
  checkRect,
  checkString,
  refuse,
  SurefootError,
} from '../checks/check.js';
import { clone } from '../checks/json.js';
import type { Ability, ExtrasOf } from '../extension/ability.js';
import { intersects, type Point, type Rect, round } from '../geometry.js';
import { checkEntity } from '../level/check-parts.js';
import type { Entity, Level } from '../level/level.js';
import { machinery } from '../machinery/machinery.js';
import { Atlas, inRoom, type NumberedRoom, type Room, shifted } from '../rooms/atlas.js';
import { JoinedWorld } from '../rooms/joined-world.js';
import { type Input, NO_INPUT } from '../rules/events.js';
import { RESTORE } from '../runtimes/restore.js';
import { FORMAT_VERSION } from '../stored/fields.js';
import { entriesOf } from '../stored/table.js';
import type { Saved } from '../world/world.js';
import { WorldCore } from '../world/world-core.js';
import { type GameContext, gameMachine, mergeData } from './chart.js';
import { Children, type Letter } from './children.js';
import { coinsLeft } from './coins.js';
import { type EntityCore, idOf, serialOf } from './entity.js';
import type {
  Game,
  GameData,
  GameOptions,
  KindSignals,
  EntityKind,
  GameSnapshot,
  Loss,
  PlayerOptions,
  PlayerStanding,
  Progress,
} from './game.js';
import { readGame, type SavedGame, writeGame } from './game-snapshot.js';
import { characterOf, checkKind, type Kind, startOf } from './kind.js';
import { pickups } from './pickups.js';
import { checkInputs, checkPlayers, type Inputs, playerId } from './players.js';
import { powerup } from './powerup.js';
import { ProgressLoader, writeProgress } from './progress.js';
import { readProgress } from './progress-file.js';
import { projectile, projectileFor } from './projectile.js';
import { Roaming } from './roaming.js';
import { standingOf } from './standings.js';
import { warnOfSignal } from './signal-names.js';
import { sendTouches } from './touches.js';

const OPTIONS = [
  'level',
  'rooms',
  'players',
  'tuning',
  'abilities',
  'disabled',
  'data',
  'entities',
  'runtime',
  'tickRate',
  'respawnDelay',
  'loseCoinsOnDeath',
];

let builtIn: readonly Kind[] | undefined;

/** The object in the user's hand. It checks calls, orders a tick, and runs the entities' rules. */
export class GameCore implements Game {
  readonly world: WorldCore;
  readonly player: CharacterCore;
  readonly players: readonly CharacterCore[];
  /** Each player's own options, but for its tuning. */
  readonly roster: readonly PlayerOptions[];
  readonly children: Children;
  /** Undefined in a lone level. */
  readonly roaming: Roaming | undefined;
  /** What a replay needs to make the same game again. */
  readonly rules: {
    readonly entities: readonly string[];
    readonly respawnDelay: number;
    readonly loseCoinsOnDeath: boolean;
    /** How it starts, if it was given these. A restart goes back to them. */
    readonly disabled?: readonly string[];
    readonly data?: GameData;
  };
  private readonly listeners = new Listeners();
  private readonly start: SavedGame;
  private nextSerial: number;
  private readonly coinsLeft: () => number;
  /** The ids of sleeping coins that a death has put back. */
  private readonly lost: string[] = [];

  /** `version` is that of a replay that the game is made for. Version 1 knew no powerups. */
  constructor(options: GameOptions<Ability>, version = FORMAT_VERSION) {
    checkKeys('options', options, OPTIONS);
    const { level, tuning, abilities, disabled, runtime, tickRate } = options;
    const joined =
      options.rooms === undefined ? undefined : new JoinedWorld(new Atlas(level, options.rooms), { tickRate });
    const world = (this.world = joined ?? new WorldCore(level, { tickRate }, machinery));
    const atlas = joined?.atlas ?? new Atlas(world.level ?? refuse('level', level, 'a level'));
    const { x, y } = shifted(atlas.start.level.spawn, atlas.start.place);
    const own = checkEach('entities', options.entities ?? [], checkKind);
    const known = (builtIn ??= [...pickups(), projectile(), powerup()]).filter(
      ({ type }) => version > 1 || type !== 'powerup',
    );
    const kinds = new Map<string, Kind>([...known, ...own].map((kind) => [kind.type, kind]));
    const respawnDelay = checkNumber('respawnDelay', options.respawnDelay ?? 0.5, 0, 3600);
    const loseCoinsOnDeath = checkBoolean('loseCoinsOnDeath', options.loseCoinsOnDeath ?? false);
    const data = mergeData('data', options.data ?? {});
    const roster = checkPlayers(options.players);

    const machine = gameMachine({
      players: roster.length,
      acting: () => this.children.acting ?? 0,
      start: { x, y },
      data,
      respawnTicks: round(respawnDelay * world.tickRate),
      loseCoinsOnDeath,
      tick: () => world.tick,
      putBack: (id) => {
        if (joined) this.lost.push(id);
      },
    });
    const children = (this.children = new Children(machine, world, atlas, kinds, runtime, {
      send: (event) => this.send(event),
      later: (job) => world.calls.later(() => (this.listeners.add(job), this.listeners.flush())),
    }));
    this.players = roster.map(({ tuning: changes, ...body }, i) => {
      const merged = changes
        ? { ...checkObject('tuning', tuning ?? {}), ...checkObject(`players[${i}].tuning`, changes) }
        : tuning;
      return children.addCharacter(playerId(i), { ...body, position: { x, y }, tuning: merged, abilities, disabled });
    });
    this.player = this.players[0]!;
    this.roster = clone(roster.map((each) => ({ ...each, tuning: undefined })));
    this.rules = {
      entities: own.map(({ type }) => type),
      respawnDelay,
      loseCoinsOnDeath,
      ...(this.player.disabled.length > 0 && { disabled: this.player.disabled }),
      ...(Object.keys(data).length > 0 && { data }),
    };
    children.abilities = this.player.blueprint.abilities;
    this.coinsLeft = coinsLeft(children);
    this.nextSerial = atlas.entityCount + 1;
    this.roaming =
      joined &&
      new Roaming(joined, children, this.players, (signal, player) =>
        this.listeners.tell(this.credited(signal, player)),
      );
    world.calls.within(() => {
      if (this.roaming) {
        for (const room of atlas.rooms) inRoom(room, () => this.checkSleepers(room));
        this.roaming.follow();
      } else {
        checkEach('level.entities', level.entities ?? [], checkEntity).forEach((entity, i) => {
          if (children.knows(entity)) children.entities.original.set(i + 1, this.add(entity, i + 1).save());
        });
      }
      // Listeners hear what the entities said in their first states at the end of the first call.
      this.children.answer(this.reply);
    });
    this.start = this.save();
    world.calls.rules = () => this.settle();
  }

  /** A bad entity is refused when the game is made, and not when its room first wakes. */
  private checkSleepers({ level, entitiesBefore }: NumberedRoom): void {
    checkEach('entities', level.entities ?? [], checkEntity).forEach((entity, i) => {
      if (!this.children.knows(entity)) return;
      const kind = this.children.kinds.get(entity.type)!;
      startOf(kind, entity, idOf(entity, entitiesBefore + i + 1));
      characterOf(kind, entity);
    });
  }

  get room(): NumberedRoom {
    return this.roaming?.now.present[0] ?? this.children.atlas.start;
  }
  get level(): Level {
    return this.room.level;
  }
  get rooms(): readonly Room[] {
    return this.children.atlas.rooms;
  }
  get roomsSeen(): Room[] {
    return this.roaming ? entriesOf(this.roaming.now.seen).map(([index]) => this.rooms[index]!) : [this.room];
  }

  roomsIn(box: Rect): Room[] {
    checkRect('box', box, 0);
    if (this.world instanceof JoinedWorld) return this.world.layer.meeting(box);
    return this.rooms.filter(({ bounds }) => intersects(bounds, box));
  }

  get actor(): AnyActorRef {
    return this.children.tree.root;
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
    // Counted from what is left, so that removing a collected coin does not lower it.
    return this.coins + this.coinsLeft();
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
  get standings(): PlayerStanding[] {
    const { start } = this.children.atlas;
    const { present = [], respawn = [] } = this.roaming?.now ?? {};
    return this.players.map((_, i) => {
      const { deaths, respawnPoint } = standingOf(this.context, i);
      return { deaths, respawnPoint: { ...respawnPoint }, room: present[i] ?? start, respawnRoom: respawn[i] ?? start };
    });
  }
  get data(): GameData {
    return this.context.data;
  }
  get entities(): readonly EntityCore[] {
    return this.children.entities.all;
  }

  entitiesIn(box: Rect, tag = ''): EntityCore[] {
    return this.children.entities.near(checkRect('box', box, 0), checkString('tag', tag));
  }

  on(type: string, listener: unknown): () => void {
    warnOfSignal(String(type), this.children.kinds.values(), this.player.blueprint.signals);
    return this.listeners.on(type, listener);
  }

  /** Runs a call, unless the game has stopped. Without a `method` it is not recorded. */
  private call(work: () => void, method?: string, ...args: unknown[]): void {
    if (this.machineState.status === 'active') this.world.calls.run(work, this, method, ...args);
  }

  step(given: Input | readonly Input[] = NO_INPUT): void {
    const input = checkInputs(given, this.players);
    if (this.world.calls.depth !== 0) throw new SurefootError('game.step was called from inside a step.');
    this.call(() => this.tick(input), 'step', input);
  }

  private tick(input: Inputs): void {
    const { world, players, children, roaming } = this;
    // A platform or a player may move a crate before its own step.
    for (const entity of children.entities.movers) entity.previous = { x: entity.x, y: entity.y };
    world.step();
    for (let i = 0; i < players.length; i++) {
      this.countWait(i);
      players[i]!.step(this.finished ? NO_INPUT : i === 0 ? input : input.others?.[i - 1]);
      children.answer(this.reply);
    }
    roaming?.followSteps();
    children.answer(this.reply);
    for (const entity of children.entities.movers) {
      if (!entity.present) continue;
      entity.kind.step?.(entity, this);
      if (entity.character) roaming?.dropOut(entity.character, entity.home);
      children.answer(this.reply);
    }
    for (let i = 0; i < players.length; i++) {
      children.acting = i;
      sendTouches(this, i, children.entities);
      children.answer(this.reply);
    }
    children.acting = undefined;
  }

  /** Only the wait for a respawn counts ticks, so the machine is not woken for any other. */
  private countWait(player: number): void {
    const { value } = this.machineState;
    if (player === 0 ? value !== 'dying' : value === 'finished' || this.players[player]!.state !== 'dead') return;
    const { wait, respawnPoint } = standingOf(this.context, player);
    const position = wait <= 1 ? this.roaming?.prepareRespawn(player, respawnPoint) : undefined;
    this.children.tree.root.post({ type: player === 0 ? 'tick' : 'surefoot.otherWaits', player, position });
  }

  /** In a game of several, a signal says which player caused it. */
  private credited<T>(signal: T, player: number | undefined): T {
    return player === undefined || this.players.length === 1 ? signal : { player, ...signal };
  }

  private readonly reply = ({ signal, entity, own, player }: Letter): void => {
    if (signal.type === 'shot' && !own) this.spawn(projectileFor(signal, entity?.id ?? playerId(player ?? 0)));
    if (!entity) return;
    if (own && signal.type === 'checkpointReached') this.roaming?.setRespawn(player ?? 0, entity.home);
    const named = this.credited({ ...signal, id: entity.id }, player);
    const { rules = {} } = entity.kind;
    if (own) this.listeners.tell(named);
    if (Object.hasOwn(rules, signal.type)) rules[signal.type]!(named, entity, this, this.players[player ?? 0]!);
  };

  /** Ends each of the host's calls: the rules answer its signals, and listeners hear last. */
  private settle(): void {
    const { calls } = this.world;
    const { errors } = this.children.tree;
    this.children.answer(this.reply);
    if (this.roaming) {
      for (const id of this.lost.splice(0)) this.roaming.residents.rouse(serialOf(id))?.deliver({ type: 'putBack' });
      this.roaming.follow();
      this.children.answer(this.reply);
    }
    if (this.listeners.waiting) calls.later(this.listeners.flush);
    if (errors.length === 0) return;
    const [first] = errors.splice(0);
    calls.later(() => {
      throw first;
    });
  }

  /** An event that the host sent straight to the game machine. */
  send(event: AnyEventObject): void {
    const post = (): void => {
      const { present = [] } = this.roaming?.now ?? {};
      const player = present[event.player as number] ? (event.player as number) : 0;
      if (event.type === 'checkpointReached') this.roaming?.setRespawn(player, present[player]!);
      this.children.tree.root.post(event);
    };
    this.call(post, 'send', event);
  }

  setData(changes: object): void {
    const checked = mergeData('data', changes);
    this.call(() => this.children.tree.root.post({ type: 'surefoot.setData', changes: checked }), 'setData', checked);
  }

  private add(entity: Entity, serial: number): EntityCore {
    const made = this.children.entities.add(entity, serial, this.roaming?.roomFor(entity).index);
    made.keepSolid();
    return made;
  }

  spawn(given: Entity): EntityCore {
    const entity = checkEntity('entity', given);
    checkChoice('entity.type', entity.type, [...this.children.kinds.keys()]);
    if (!this.children.knows(entity))
      refuse('entity.properties', entity.properties, `what a ${entity.type} needs. Does the player have its ability?`);
    let made: EntityCore | undefined;
    const add = (): void => {
      made = this.add(entity, this.nextSerial);
      this.nextSerial++;
    };
    this.call(add, 'spawn', entity);
    return made ?? refuse('the game', 'stopped', 'running to spawn an entity');
  }

  remove(id: string): void {
    const { entities } = this.children;
    const entity = entities.byId.get(id);
    // Two rules may well remove the same entity on one tick.
    if (!entity && this.world.calls.depth !== 0) return;
    if (!entity) refuse('id', id, "the id of one of the game's entities");
    this.call(() => (entity.keepSolid(false), entities.remove(entity)), 'remove', id);
  }

  enterRoom(name: string, given?: Point, index = 0): void {
    const player = this.players[checkInteger('player', index, 0, this.players.length - 1)]!;
    const room = this.children.atlas.named(name) ?? refuse('room', name, "the name of one of the game's rooms");
    const position = checkPoint('position', given ?? shifted(room.level.spawn, room.place));
    const enter = (): void => {
      if (player.state === 'dead') return;
      this.roaming?.prepare(index, room, position);
      player.teleport(position);
    };
    this.call(enter, 'enterRoom', name, position, index);
  }

  restart(): void {
    this.call(() => {
      this.load(this.start);
      this.fitBodies();
      this.listeners.tell({ type: 'restarted' });
    }, 'restart');
  }

  /** The tuning may have changed since the start was saved. */
  private fitBodies(): void {
    for (const player of this.players) {
      const { width, height } = player.tuning;
      player.send({ type: 'resize', width, height, force: true });
    }
  }

  saveProgress(): Progress {
    return writeProgress(this, this.time);
  }

  loadProgress(given: Progress | string): { lost: Loss[] } {
    const file = readProgress(given);
    const loader = new ProgressLoader(this);
    this.call(() => (this.children.muted(() => loader.load(file, this.start)), this.fitBodies()), 'loadProgress', file);
    return { lost: loader.lost };
  }

  save(): SavedGame {
    const { world, children, context, nextSerial } = this;
    const [player, ...others] = this.players.map((each) => each.save());
    const state = this.machineState.value as string;
    const entities = children.entities.save();
    const rooms = this.roaming?.save();
    return { saved: 'game', world: world.save(), player: player!, others, state, context, nextSerial, entities, rooms };
  }

  load(given: Saved<'game'>): void {
    const saved = given as SavedGame;
    const { world, children } = this;
    if (saved?.world?.world !== world)
      refuse('saved', given, "a result of this game's save(). For a snapshot, use restore");
    const recorded = world.calls.depth === 0 && world.calls.taps.length !== 0 ? writeGame(saved, this) : undefined;
    const jump = (): void => {
      const { state: value, context } = saved;
      children.muted(() =>
        saved.rooms ? this.roaming!.load(saved.rooms, saved.entities) : children.entities.load(saved.entities),
      );
      world.load(saved.world);
      this.players.forEach((player, i) => player.load(saved.others[i - 1] ?? saved.player));
      if (value !== this.machineState.value || context !== this.context)
        children.tree.root.post({ type: RESTORE, value, context });
      this.nextSerial = saved.nextSerial;
    };
    this.call(jump, recorded && 'restore', recorded);
  }

  snapshot(): GameSnapshot {
    return writeGame(this.save(), this);
  }

  restore(snapshot: GameSnapshot): void {
    this.load(readGame('snapshot', snapshot, this));
  }

  stop(): void {
    const { calls } = this.world;
    // A rule may stop the game, and the tick that it runs in must still end.
    calls.later(() => {
      for (const character of [...this.players, ...this.entities.map((entity) => entity.character)])
        character?.retire();
      this.call(() => this.children.tree.stop());
      this.listeners.clear();
      calls.rules = undefined;
    });
  }
}

/** Makes a game of one level, or of a world of rooms. It needs no screen. */
export function createGame<
  A extends Ability = never,
  Data extends object = GameData,
  K extends EntityKind<ExtrasOf<A>, Data> = EntityKind<ExtrasOf<A>, Data>,
>(options: GameOptions<A, Data, K>): Game<ExtrasOf<A>, Data, KindSignals<K>> {
  return new GameCore(options as unknown as GameOptions<Ability>) as never;
}
