import type { AnyEventObject } from 'xstate';
import { checkChoice, checkEach, checkInteger, checkPoint, refuse, SurefootError } from '../checks/check.js';
import type { Ability, ExtrasOf } from '../extension/ability.js';
import { type Point } from '../geometry.js';
import { checkEntity } from '../level/check-parts.js';
import type { Entity } from '../level/level.js';
import { inRoom, type NumberedRoom, shifted } from '../rooms/atlas.js';
import { type Input, NO_INPUT } from '../rules/events.js';
import { RESTORE } from '../runtimes/restore.js';
import { FORMAT_VERSION } from '../stored/fields.js';
import type { Saved } from '../world/world.js';
import { mergeData } from './chart.js';
import { type EntityCore, idOf } from './entity.js';
import type { Game, GameData, GameOptions, KindSignals, EntityKind, GameSnapshot, Loss, Progress } from './game.js';
import { readGame, type SavedGame, writeGame } from './game-snapshot.js';
import { characterOf, startOf } from './kind.js';
import { checkInputs } from './players.js';
import { ProgressLoader, writeProgress } from './progress.js';
import { readProgress } from './progress-file.js';
import { warnOfSignal } from './signal-names.js';
import { GameParts } from './game-parts.js';
import { GameTick } from './game-tick.js';

/** The object in the user's hand: the calls that change a game, each checked and recorded. */
export class GameCore extends GameParts implements Game {
  private readonly ticks: GameTick = new GameTick(this);
  private readonly start: SavedGame;
  private nextSerial: number;

  constructor(options: GameOptions<Ability>, version = FORMAT_VERSION) {
    super(options, version);
    const { world, children } = this;
    const { atlas } = children;
    const { level } = options;
    this.nextSerial = atlas.entityCount + 1;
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
      this.children.answer(this.ticks.reply);
    });
    this.start = this.save();
    world.calls.rules = () => this.ticks.settle();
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
    this.call(() => this.ticks.tick(input), 'step', input);
  }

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
