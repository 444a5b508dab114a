import type { AnyEventObject, AnyMachineSnapshot, StateValue } from 'xstate';
import type { CharacterCore } from '../character/character-core.js';
import type { SavedCharacter } from '../character/character-snapshot.js';
import { leavesOf } from '../chart/states.js';
import { checkString } from '../checks/check.js';
import { copyJson, type Json } from '../checks/json.js';
import type { Point, Rect } from '../geometry.js';
import type { Entity } from '../level/level.js';
import type { Atlas, Destination, NumberedRoom } from '../rooms/atlas.js';
import type { HostedActor } from '../runtimes/hosted-actor.js';
import { RESTORE } from '../runtimes/restore.js';
import type { WorldCore } from '../world/world-core.js';
import type { GameEntity } from './game.js';
import type { Kind } from './kind.js';

type Fields = { readonly [key: string]: Json };

/** An entity's state, immutable. */
export interface SavedEntity {
  readonly entity: Entity;
  readonly value: StateValue;
  readonly context: object;
  readonly character: SavedCharacter | undefined;
  /** The platform that stands in for it while it is solid, or 0. */
  readonly platform: number;
  /** In a world, the index of the room of one that was spawned. */
  readonly room: number | undefined;
}

export const serialOf = (id: string): number => Number(id.slice(id.lastIndexOf('-') + 1));
export const idOf = (entity: Entity, serial: number): string => `${entity.type}-${serial}`;

/** One entity of a game. */
export class EntityCore implements GameEntity {
  readonly id: string;
  actor!: HostedActor;
  character: CharacterCore | undefined;
  platform = 0;
  previous: Point;
  #links: readonly Destination[] | undefined;

  /** `serial` is its place in the order of creation, from 1. A level's nth entity has n. */
  constructor(
    private readonly world: WorldCore,
    readonly kind: Kind,
    readonly entity: Entity,
    readonly serial: number,
    private readonly atlas: Atlas,
    readonly home: NumberedRoom,
  ) {
    this.id = idOf(entity, serial);
    this.previous = { x: entity.x, y: entity.y };
  }

  get present(): boolean {
    return this.snapshot.status === 'active';
  }
  get snapshot(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }
  get moves(): boolean {
    return this.kind.needsStep?.(this.entity) ?? !!(this.kind.step ?? this.kind.character);
  }
  get type(): string {
    return this.entity.type;
  }
  get name(): string | undefined {
    return this.entity.name;
  }
  get properties(): Fields {
    return this.entity.properties ?? {};
  }
  get room(): string {
    return this.home.name;
  }
  get links(): readonly Destination[] {
    return (this.#links ??= this.atlas.destinations(this.entity, this.home));
  }
  get state(): string {
    return leavesOf(this.kind.machine.root, this.snapshot.value)[0]!.key;
  }
  get context(): Fields {
    return this.snapshot.context as Fields;
  }
  get x(): number {
    return this.coordinate('x');
  }
  get y(): number {
    return this.coordinate('y');
  }
  get width(): number {
    return this.box.width;
  }
  get height(): number {
    return this.box.height;
  }

  private get box(): Rect {
    const { character } = this;
    return character?.context.gravity === 'down' ? character.context : (character?.body ?? this.entity);
  }

  private coordinate(axis: 'x' | 'y'): number {
    const own = this.kind.step && !this.character ? this.context[axis] : undefined;
    return typeof own === 'number' ? own : this.box[axis];
  }

  hasTag(tag: string): boolean {
    return this.snapshot.hasTag(tag);
  }

  send(given: AnyEventObject): void {
    checkString('event.type', given?.type);
    const event = copyJson('event', given) as AnyEventObject;
    if (this.present) this.world.calls.run(() => this.deliver(event), this, 'send', event);
  }

  deliver(event: AnyEventObject): void {
    if (this.present) this.actor.post(event);
  }

  /** Blocks the way for as long as its state is tagged solid: with its character, or else with a platform. */
  keepSolid(solid: boolean = this.hasTag('solid')): void {
    const { world, character } = this;
    const box = world.box(this.platform);
    character?.join(solid || character.bodyOptions.solid);
    solid &&= !character;
    const { x, y, width, height } = this;
    if (!solid) box?.remove();
    else if (box && (box.x !== x || box.y !== y)) box.moveTo({ x, y });
    this.platform = solid ? (box ?? world.addPlatform({ name: this.id, x, y, width, height })).id : 0;
  }

  save(): SavedEntity {
    const { entity, platform, context } = this;
    const value = this.snapshot.value as StateValue;
    const room = this.atlas.joined && this.serial > this.atlas.entityCount ? this.home.index : undefined;
    return { entity, value, context, character: this.character?.save(), platform, room };
  }

  load({ value, context, character, platform }: SavedEntity): void {
    if (value !== this.snapshot.value || context !== this.context) this.actor.post({ type: RESTORE, value, context });
    this.character?.load(character!);
    this.character?.join(this.hasTag('solid') || this.character.bodyOptions.solid);
    this.platform = platform;
  }
}
