import {
  type AnyActorRef,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  fromCallback,
} from 'xstate';
import type { Ability } from '../character/ability.js';
import type { CharacterOptions } from '../character/character.js';
import { CharacterCore } from '../character/character-core.js';
import type { CharacterEvent } from '../character/events.js';
import { restorable } from '../chart/restorable.js';
import { copyJson } from '../checks/json.js';
import { intersects, type Rect } from '../geometry.js';
import type { Entity } from '../level/level.js';
import { BoxIndex } from '../world/box-index.js';
import type { Newcomer } from './chart.js';
import { Child, type SavedChild } from './child.js';
import { characterOf, type EntityKind } from './entity.js';
import type { GameCore } from './game-core.js';

/** Follows an entity's id in the id of its character's actor. */
export const BODY = '/character';

const bySerial = (a: Child, b: Child): number => a.serial - b.serial;

/** A game's children: how they are adopted, found and dismissed. */
export class Family {
  readonly byId = new Map<string, Child>();
  /** The children that move, oldest first. Replaced, never changed, so that it can be walked while they come and go. */
  movers: readonly Child[] = [];
  /** The children that may differ from how the level starts them. */
  readonly changed = new Set<Child>();
  /** The child whose machine ran last, and so the sender of a signal that arrives now. None during an adoption. */
  speaker: Child | undefined;
  /** What a child's machine threw. It is kept from the actor, which would die of it, and thrown at the caller. */
  readonly errors: unknown[] = [];
  newcomers: readonly Newcomer[] = [];
  /** Tools that hear each event that reaches the game machine or changes an entity. */
  readonly overhearers = new Set<(to: string, event: AnyEventObject) => void>();
  private readonly still = new BoxIndex<Child>();
  private readonly logics = new Map<EntityKind, AnyStateMachine>();
  private sorted: readonly Child[] | undefined;
  private saved: readonly SavedChild[] = [];
  private savedOf: readonly Child[] = [];

  constructor(
    private readonly game: GameCore,
    readonly kinds: ReadonlyMap<string, EntityKind>,
  ) {}

  get all(): readonly Child[] {
    return (this.sorted ??= [...this.byId.values()].sort(bySerial));
  }

  /** The states of the changed children, oldest first. It is the same list for as long as they stay as they are. */
  save(): readonly SavedChild[] {
    const { changed, savedOf, saved } = this;
    let isSame = savedOf.length === changed.size && this.movers.length === 0;
    for (let i = 0; isSame && i < saved.length; i++)
      isSame = changed.has(savedOf[i]!) && savedOf[i]!.save() === saved[i];
    if (isSame) return saved;
    this.savedOf = [...changed].sort(bySerial);
    return (this.saved = this.savedOf.map((child) => child.save()));
  }

  /** The children within `margin` of a box. */
  near(box: Rect, margin: number): Child[] {
    const area = {
      x: box.x - margin,
      y: box.y - margin,
      width: box.width + 2 * margin,
      height: box.height + 2 * margin,
    };
    const count = this.still.search(area.x - 1, area.y - 1, area.x + area.width + 1, area.y + area.height + 1);
    if (count + this.movers.length === 0) return [];
    return [...this.still.found.slice(0, count), ...this.movers]
      .filter((child) => intersects(child, area))
      .sort(bySerial);
  }

  private logicFor(kind: EntityKind): AnyStateMachine {
    let logic = this.logics.get(kind);
    if (logic) return logic;
    logic = restorable(kind.machine, (transition) => (snapshot, event, scope) => {
      try {
        const next = transition(snapshot, event, scope);
        this.speaker = this.byId.get(scope.id);
        if (!this.speaker || next === snapshot) return next;
        this.changed.add(this.speaker);
        for (const overhear of this.overhearers) overhear(scope.id, event);
        return next;
      } catch (error) {
        this.errors.push(error);
        return snapshot;
      }
    });
    this.logics.set(kind, logic);
    return logic;
  }

  /** Many at once, because each event copies the parent's table of children. */
  private adopt(newcomers: readonly Newcomer[]): AnyActorRef[] {
    const { actor } = this.game;
    this.speaker = undefined;
    this.newcomers = newcomers;
    actor.send({ type: 'adopt' });
    this.newcomers = [];
    const { children } = actor.getSnapshot() as AnyMachineSnapshot;
    return newcomers.map(({ id }) => (children as Record<string, AnyActorRef>)[id]!);
  }

  /** Makes a character a child of the game machine. A compiled one has a stand-in that takes the calls to it. */
  addCharacter(id: string, options: CharacterOptions<Ability>): CharacterCore {
    const { game } = this;
    const character: CharacterCore = new CharacterCore(options, {
      taps: game.taps,
      startActor: (logic, input) => this.adopt([{ id, logic, input }])[0]!,
      hear: (signal) => game.actor.send({ ...signal, from: id }),
      settle: () => game.settle(),
    });
    if (!character.actor) {
      const logic = fromCallback<CharacterEvent>(({ receive }) => receive((event) => character.send(event)));
      this.adopt([{ id, logic, input: undefined }]);
    }
    return character;
  }

  add(entities: readonly (readonly [entity: Entity, serial: number])[]): Child[] {
    const { game } = this;
    const children = entities.map(([entity, serial]) => new Child(game, this.kinds.get(entity.type)!, entity, serial));
    const actors = this.adopt(
      children.map(({ id, kind, entity }) => ({ id, logic: this.logicFor(kind), input: { ...entity, id } })),
    );
    try {
      children.forEach((child, i) => {
        child.actor = actors[i]!;
        if (child.snapshot.status === 'error') throw child.snapshot.error;
        copyJson(`${child.id}.context`, child.context);
        const own = characterOf(child.kind, child.entity);
        if (!own) return;
        const { x, y, width, height } = child.entity;
        const start = { world: game.world, position: { x: x + width / 2, y: y + height }, runtime: game.runtime };
        child.character = this.addCharacter(child.id + BODY, { ...own, ...start });
      });
    } catch (error) {
      for (const child of children) this.dismiss(child);
      throw error;
    }
    for (const child of children) {
      const { x, y, width, height } = child;
      child.previous = { x, y };
      this.byId.set(child.id, child);
      if (child.moves) this.changed.add(child);
      else this.still.set(child, x, y, x + width, y + height);
    }
    this.movers = [...this.movers, ...children.filter((child) => child.moves)].sort(bySerial);
    this.sorted = undefined;
    return children;
  }

  dismiss(child: Child): void {
    this.game.actor.send({ type: 'dismiss', id: child.id });
    if (child.character) this.game.actor.send({ type: 'dismiss', id: child.id + BODY });
    this.byId.delete(child.id);
    this.changed.delete(child);
    this.still.delete(child);
    this.movers = this.movers.filter((each) => each !== child);
    this.sorted = undefined;
  }
}
