import type { CharacterCore } from '../character/character-core.js';
import { clamp, type Point, type Rect } from '../geometry.js';
import type { NumberedRoom } from '../rooms/atlas.js';
import type { JoinedWorld } from '../rooms/joined-world.js';
import { ownBounds, SKY } from '../rooms/layer.js';
import type { AnySignal } from '../rules/signals.js';
import { get, put } from '../stored/table.js';
import { KILL_MARGIN } from '../world/edges.js';
import type { Children } from './children.js';
import type { SavedEntities } from './entities.js';
import { Residents } from './residents.js';
import type { Whereabouts } from './whereabouts.js';

/** How far the middle of a body must be out of its room to have left it, in px. A tremble on a border is no crossing. */
const SLACK = 2;
/** `world.platforms` and `world.zones` list those within this many tiles of a player's room. */
const LISTED = 64;

const holds = ({ bounds: { x, y, width, height } }: NumberedRoom, px: number, py: number, slack: number): boolean =>
  px >= x - slack && px < x + width + slack && py >= y - slack && py < y + height + slack;

const grown = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** Follows the players of a world from room to room. */
export class Roaming {
  now: Omit<Whereabouts, 'strays'>;
  readonly residents: Residents;

  constructor(
    readonly world: JoinedWorld,
    children: Children,
    private readonly players: readonly CharacterCore[],
    private readonly tell: (signal: AnySignal, player: number) => void,
  ) {
    const { start } = world.atlas;
    const present = players.map(() => start);
    this.now = { present, respawn: present, awake: [], seen: put(undefined, start.index, true) };
    this.residents = new Residents(children);
    world.surroundings = () => this.now.present.map(({ bounds }) => grown(bounds, LISTED * world.tileSize));
  }

  #arrive(player: number, room: NumberedRoom): void {
    const { present, seen } = this.now;
    if (room === present[player]) return;
    const first = !get(seen, room.index);
    this.now = { ...this.now, present: present.with(player, room), seen: first ? put(seen, room.index, true) : seen };
    this.tell({ type: 'roomEntered', name: room.name, from: present[player]!.name, first }, player);
  }

  /** Kills a body that has fallen out of its room where no other lies, as the kill line of a lone level does. */
  dropOut(character: CharacterCore, room: NumberedRoom): void {
    const { x, y, width, height, remainderY, gravity } = character.context;
    const own = gravity === 'down' ? room.bounds : ownBounds(gravity, room);
    if (y + height + remainderY <= own.y + own.height + KILL_MARGIN || character.state === 'dead') return;
    // At the very edge of the world, the character sees to it itself.
    if (own.y + own.height + KILL_MARGIN >= this.world.view(gravity).edges.killLine) return;
    const { layer } = this.world;
    if (layer.meetingOwn(gravity, { x, y, width, height: height + 1 }).length !== 0) return;
    // It may have passed the next room in one tick, or beyond an open side. Then that room's line counts.
    const under = { x: clamp(x + (width >> 1), own.x, own.x + own.width - 1), y: own.y + own.height };
    const [next] = layer.meetingOwn(gravity, { ...under, width: 1, height: KILL_MARGIN });
    if (next) this.dropOut(character, next);
    else character.kill('fell');
  }

  /** The room of a body that is in the sky or a pit: the one that it is over or under. */
  #roomBeside({ context, position, previous }: CharacterCore, room: NumberedRoom): NumberedRoom | undefined {
    const { gravity, width, height } = context;
    const [x, y] = [context.x + (width >> 1), context.y + (height >> 1)];
    const nearestY = (to: NumberedRoom): number => {
      const own = ownBounds(gravity, to);
      return clamp(y, own.y, own.y + own.height - 1);
    };
    const { layer } = this.world;
    if (position.x !== previous.x || position.y !== previous.y) {
      const found = layer.meetingOwn(gravity, { x: x - SLACK, y: nearestY(room), width: 2 * SLACK + 1, height: 1 });
      return found.includes(room) ? room : found[0];
    }
    // It may have been put there, far from the room that it was in.
    const column = layer.meetingOwn(gravity, { x, y: y - SKY, width: 1, height: 2 * SKY });
    return column.sort((a, b) => Math.abs(nearestY(a) - y) - Math.abs(nearestY(b) - y))[0];
  }

  #track(index: number): void {
    const player = this.players[index]!;
    const room = this.now.present[index]!;
    const { x, y, width, height } = player.body;
    const [middleX, middleY] = [x + width / 2, y + height / 2];
    if (holds(room, middleX, middleY, SLACK) || player.state === 'dead') return;
    this.#arrive(index, this.world.layer.at(middleX, middleY) ?? this.#roomBeside(player, room) ?? room);
  }

  /** A room wakes just before a body reaches into it, so that a coin or a door on the border is there in time. */
  #wake(): void {
    const { present, awake } = this.now;
    const reach = this.world.tileSize >> 1;
    let rooms = present;
    for (let i = 0; i < present.length; i++) {
      const { body, position, previous } = this.players[i]!;
      const [dx, dy] = [Math.trunc(previous.x - position.x), Math.trunc(previous.y - position.y)];
      const left = body.x + Math.min(dx, 0) - reach;
      const top = body.y + Math.min(dy, 0) - reach;
      const right = body.x + body.width + Math.max(dx, 0) + reach;
      const bottom = body.y + body.height + Math.max(dy, 0) + reach;
      if (holds(present[i]!, left, top, 0) && holds(present[i]!, right - 1, bottom - 1, 0)) continue;
      rooms = [...rooms, ...this.world.layer.meeting({ x: left, y: top, width: right - left, height: bottom - top })];
    }
    if (rooms.some((room) => !awake.includes(room)) || awake.some((room) => !rooms.includes(room)))
      this.now = { ...this.now, awake: [...new Set(rooms)].sort((a, b) => a.index - b.index) };
    this.residents.keepAwake(this.now.awake);
  }

  /** Catches up with where the players are. */
  follow(): void {
    for (let i = 0; i < this.players.length; i++) this.#track(i);
    this.#wake();
  }

  /** The same once the players have stepped, which may also have been a fall. */
  followSteps(): void {
    this.follow();
    for (let i = 0; i < this.players.length; i++) this.dropOut(this.players[i]!, this.now.present[i]!);
  }

  /** Readies a room for a player who is about to be put at `position`. To another layer, all the players go along. */
  prepare(index: number, room: NumberedRoom, position: Point): void {
    const together = room.layer !== this.world.grid.layer;
    this.world.switchTo(room.layer);
    for (let i = 0; i < this.players.length; i++) if (together || i === index) this.#arrive(i, room);
    this.now = { ...this.now, awake: [...new Set([...(together ? [] : this.now.awake), room])] };
    this.residents.keepAwake(this.now.awake);
    if (together) for (const other of this.players) if (other !== this.players[index]) other.teleport(position);
  }

  /**
   * Readies the place where a dead player comes back. That is beside a living player, if going to its own checkpoint
   * would take that one to another layer.
   */
  prepareRespawn(index: number, point: Point): Point {
    const { present, respawn } = this.now;
    const elsewhere = respawn[index]!.layer !== this.world.grid.layer;
    const living = elsewhere ? this.players.findIndex(({ state }) => state !== 'dead') : -1;
    const position = this.players[living]?.position ?? point;
    this.prepare(index, present[living] ?? respawn[index]!, position);
    return position;
  }

  /** The awake room that holds the middle of a box, or else the first player's. */
  roomFor({ x, y, width, height }: Rect): NumberedRoom {
    const { awake, present } = this.now;
    return [...present, ...awake].find((room) => holds(room, x + width / 2, y + height / 2, 0)) ?? present[0]!;
  }

  setRespawn(player: number, room: NumberedRoom): void {
    this.now = { ...this.now, respawn: this.now.respawn.with(player, room) };
  }

  save(): Whereabouts {
    return { ...this.now, strays: this.residents.strays };
  }

  load(whereabouts: Whereabouts, entities: SavedEntities): void {
    this.now = whereabouts;
    this.world.switchTo(whereabouts.present[0]!.layer);
    this.residents.load(entities, whereabouts.awake, whereabouts.strays);
  }
}
