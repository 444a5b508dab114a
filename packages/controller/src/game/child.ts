import type { AnyActorRef, AnyMachineSnapshot, StateValue } from 'xstate';
import type { CharacterCore } from '../character/character-core.js';
import type { SavedCharacter } from '../character/character-snapshot.js';
import { RESTORE } from '../chart/restorable.js';
import { leavesOf } from '../chart/states.js';
import { checkString } from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import type { Point, Rect } from '../geometry.js';
import type { Entity, Json } from '../level/level.js';
import type { EntityKind, GameEntity } from './entity.js';
import type { GameCore } from './game-core.js';

type Fields = { readonly [key: string]: Json };

/** A child's state, immutable. */
export interface SavedChild {
  /** Its place in the order of creation, from 1. A level's nth entity has n. */
  readonly serial: number;
  readonly entity: Entity;
  readonly value: StateValue;
  readonly context: object;
  readonly character: SavedCharacter | undefined;
  /** The platform that stands in for it while it is solid, or 0. */
  readonly platform: number;
}

export const idOf = (entity: Entity, serial: number): string => `${entity.type}-${serial}`;

/** One entity of a game. */
export class Child implements GameEntity {
  readonly id: string;
  /** Set when the game machine has adopted it. */
  actor!: AnyActorRef;
  character: CharacterCore | undefined;
  platform = 0;
  previous: Point;
  /** Its last save, which the next ones share until it changes. */
  private saved: SavedChild | undefined;

  constructor(
    private readonly game: GameCore,
    readonly kind: EntityKind,
    readonly entity: Entity,
    readonly serial: number,
  ) {
    this.id = idOf(entity, serial);
    this.previous = { x: entity.x, y: entity.y };
  }

  get snapshot(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }
  get moves(): boolean {
    return !!(this.kind.step ?? this.kind.character);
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
    return this.character?.context ?? this.entity;
  }

  private coordinate(axis: 'x' | 'y'): number {
    const own = this.kind.step && !this.character ? this.context[axis] : undefined;
    return typeof own === 'number' ? own : this.box[axis];
  }

  hasTag(tag: string): boolean {
    return this.snapshot.hasTag(tag);
  }

  send(given: { readonly type: string }): void {
    checkString('event.type', given?.type);
    const event = copyJson('event', given) as { type: string };
    this.game.run(this, 'send', [event], () => this.deliver(event));
  }

  deliver(event: { readonly type: string }): void {
    if (this.snapshot.status !== 'active') return;
    this.actor.send(event);
    this.keepSolid();
  }

  /** Keeps a platform in the entity's place for as long as its state is tagged solid. */
  keepSolid(solid: boolean = this.hasTag('solid')): void {
    const { world } = this.game;
    const box = world.box(this.platform);
    const { x, y, width, height } = this;
    if (!solid) box?.remove();
    else if (box && (box.x !== x || box.y !== y)) box.moveTo({ x, y });
    this.platform = solid ? (box ?? world.addPlatform({ name: this.id, x, y, width, height })).id : 0;
  }

  save(): SavedChild {
    const { value, context } = this.snapshot;
    const { serial, entity, platform, saved } = this;
    const isSame = saved?.value === value && saved?.context === context && saved?.platform === platform;
    if (saved && isSame && !this.character) return saved;
    return (this.saved = {
      serial,
      entity,
      value: value as StateValue,
      context: context as object,
      character: this.character?.save(),
      platform,
    });
  }

  load({ value, context, character, platform }: SavedChild): void {
    if (value !== this.snapshot.value || context !== this.context) this.actor.send({ type: RESTORE, value, context });
    if (character) this.character!.load(character);
    this.platform = platform;
    this.previous = { x: this.x, y: this.y };
  }
}
