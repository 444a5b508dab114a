import type { AnyActorRef, AnyEventObject, AnyMachineSnapshot } from 'xstate';
import type { CharacterCore } from '../character/character-core.js';
import { Listeners } from '../character/listeners.js';
import {
  checkBoolean,
  checkEach,
  checkKeys,
  checkNumber,
  checkObject,
  checkRect,
  checkString,
  refuse,
} from '../checks/check.js';
import { clone } from '../checks/json.js';
import type { Ability } from '../extension/ability.js';
import { intersects, type Point, type Rect, round } from '../geometry.js';
import type { Level } from '../level/level.js';
import { machinery } from '../machinery/machinery.js';
import { Atlas, type NumberedRoom, type Room, shifted } from '../rooms/atlas.js';
import { JoinedWorld } from '../rooms/joined-world.js';
import { entriesOf } from '../stored/table.js';
import { WorldCore } from '../world/world-core.js';
import { type GameContext, gameMachine, mergeData } from './chart.js';
import { Children } from './children.js';
import { coinsLeft } from './coins.js';
import { type EntityCore } from './entity.js';
import type { GameData, GameOptions, PlayerOptions, PlayerStanding } from './game.js';
import { checkKind, type Kind } from './kind.js';
import { pickups } from './pickups.js';
import { checkPlayers, playerId } from './players.js';
import { powerup } from './powerup.js';
import { projectile } from './projectile.js';
import { Roaming } from './roaming.js';
import { standingOf } from './standings.js';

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

/** What a game is made of, built from its options, and all that can be read of it. */
export abstract class GameParts {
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
  readonly listeners = new Listeners();
  private readonly coinsLeft: () => number;
  /** The ids of sleeping coins that a death has put back. */
  readonly lost: string[] = [];

  /** `version` is that of a replay that the game is made for. Version 1 knew no powerups. */
  constructor(options: GameOptions<Ability>, version: number) {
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
    this.roaming =
      joined &&
      new Roaming(joined, children, this.players, (signal, player) =>
        this.listeners.tell(this.credited(signal, player)),
      );
  }

  /** Takes an event that the host sent straight to the game machine. */
  abstract send(event: AnyEventObject): void;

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
  get machineState(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }
  get context(): GameContext {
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

  /** In a game of several, a signal says which player caused it. */
  credited<T>(signal: T, player: number | undefined): T {
    return player === undefined || this.players.length === 1 ? signal : { player, ...signal };
  }
}
