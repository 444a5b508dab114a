import type { AnyEventObject, AnyStateMachine } from 'xstate';
import type { CharacterOptions } from '../character/character.js';
import { CharacterCore } from '../character/character-core.js';
import { runtimeNamed, type StartActor } from '../character/with-actor.js';
import { SurefootError } from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import type { Ability } from '../extension/ability.js';
import { checkEntity } from '../level/check-parts.js';
import type { Entity } from '../level/level.js';
import type { Atlas } from '../rooms/atlas.js';
import type { CharacterEvent } from '../rules/events.js';
import type { AnySignal } from '../rules/signals.js';
import type { Host } from '../runtimes/hosted-actor.js';
import { get } from '../stored/table.js';
import type { WorldCore } from '../world/world-core.js';
import { ActorTree } from './actor-tree.js';
import { Entities, type Maker } from './entities.js';
import { EntityCore } from './entity.js';
import { characterOf, type Kind } from './kind.js';
import { playerIndex } from './players.js';

function forbid(method: 'enter' | 'stop'): never {
  throw new SurefootError(
    method === 'enter'
      ? "A game's characters stay in its world. Make a game for the next level."
      : "A game's characters stop with it. Stop the game, or remove the entity.",
  );
}

/** Follows an entity's id in the id of its character. */
export const BODY = '/character';

/** A signal from below. `entity` is undefined for a player's, and `own` is false if a character sent it. */
export interface Letter {
  readonly signal: AnySignal;
  readonly entity: EntityCore | undefined;
  readonly own: boolean;
  /** The index of the player who sent it or caused it, if one did. */
  readonly player: number | undefined;
}

const MOST_PLAYERS = 256;

/** Signals answered in one call after which rules count as setting each other off for ever. */
const MOST_SIGNALS = 1_000_000;

/** Makes a game's characters and entities children of its machine, and collects what they send up. */
export class Children implements Maker {
  readonly entities = new Entities(this);
  readonly tree: ActorTree;
  /** Tools that hear each event that reaches the game machine or changes an entity. */
  readonly overhearers = new Set<(from: string, to: string, type: string) => void>();
  /** The names of the players' abilities. */
  abilities: readonly string[] = [];
  /** The index of the player whose touch is being answered. What that sets off is its doing too. */
  acting: number | undefined = undefined;
  readonly #inbox: Letter[] = [];
  #players = 0;

  constructor(
    machine: AnyStateMachine,
    private readonly world: WorldCore,
    readonly atlas: Atlas,
    readonly kinds: ReadonlyMap<string, Kind>,
    readonly runtime: 'actor' | 'compiled' | undefined,
    private readonly host: Host,
  ) {
    this.tree = new ActorTree(machine, host, {
      signal: (event, sender) => this.#hear(event, sender),
      changing: (id, { type }) => {
        const entity = this.entities.byId.get(id)!;
        for (const overhear of this.overhearers) overhear('game', id, type);
        this.entities.changed(entity);
        return () => entity.keepSolid();
      },
    });
  }

  #hear(signal: AnyEventObject, sender: string | undefined): void {
    const from = sender ?? (typeof signal.from === 'string' ? signal.from : undefined);
    for (const overhear of this.overhearers) overhear(from ?? 'host', 'game', signal.type);
    if (from === undefined) return;
    const entity = this.entities.byId.get(sender ?? from.slice(0, -BODY.length));
    const index = entity ? -1 : playerIndex(from);
    if (entity || !sender) this.#inbox.push({ signal, entity, own: !!sender, player: index < 0 ? this.acting : index });
  }

  /** Hands over each signal that has come up, and those that come meanwhile. */
  answer(reply: (letter: Letter) => void): void {
    const inbox = this.#inbox;
    if (inbox.length === 0) return;
    try {
      for (let i = 0; i < inbox.length; i++) {
        if (i > MOST_SIGNALS)
          throw new SurefootError(`The entities' rules never rest: "${inbox[i]!.signal.type}" keeps coming.`);
        this.acting = inbox[i]!.player;
        reply(inbox[i]!);
      }
    } finally {
      inbox.length = 0;
      this.acting = undefined;
    }
  }

  addCharacter(id: string, options: Omit<CharacterOptions<Ability>, 'world'>, entity?: EntityCore): CharacterCore {
    const { tree, world } = this;
    const start: StartActor = (logic, input, host) => tree.add(id, logic, input, host).start();
    const character: CharacterCore = new CharacterCore({ ...options, world }, runtimeNamed(this.runtime, start), {
      forbid,
      id,
      // Players come first, then the entities in their order.
      serial: entity ? MOST_PLAYERS + entity.serial : this.#players++,
      changed: (signals) => {
        if (entity) this.entities.changed(entity);
        // An actor sends them up itself.
        if (!character.actor) for (const signal of signals) tree.root.post({ ...signal, from: id });
      },
    });
    if (!character.actor)
      tree.addStandIn(id, { ...this.host, send: (event) => character.send(event as CharacterEvent) });
    return character;
  }

  /** Whether the game has a kind for an entity. */
  knows(entity: Entity): boolean {
    const kind = this.kinds.get(entity.type);
    return kind !== undefined && (kind.claims?.(entity, this.abilities) ?? true);
  }

  placed(serial: number): Entity | undefined {
    const entity = this.atlas.entity(serial);
    return entity && this.knows(entity) ? checkEntity('entity', entity) : undefined;
  }

  /** Runs work while what the children send up is dropped. */
  muted<T>(work: () => T): T {
    const { muted } = this.tree;
    this.tree.muted = true;
    try {
      return work();
    } finally {
      this.tree.muted = muted;
    }
  }

  /** One that is remembered has said all that its first state says. */
  wake(serial: number): EntityCore | undefined {
    const wake = (): EntityCore | undefined => this.entities.wake(serial);
    return get(this.entities.save(), serial) ? this.muted(wake) : wake();
  }

  /** Its actor is not started yet, since signals from its first state must find it among the entities. */
  make(entity: Entity, serial: number, room = 0): EntityCore {
    const { tree, atlas } = this;
    const home = atlas.homeOf(serial) ?? atlas.rooms[room]!;
    const made = new EntityCore(this.world, this.kinds.get(entity.type)!, entity, serial, atlas, home);
    const { id, kind } = made;
    try {
      const host = { ...this.host, send: (event: AnyEventObject) => made.send(event) };
      made.actor = tree.add(id, tree.entityLogic(kind.machine), { ...entity, id }, host);
      copyJson(`${id}.context`, made.context);
      const own = characterOf(kind, entity);
      const position = { x: entity.x + entity.width / 2, y: entity.y + entity.height };
      made.character = own && this.addCharacter(id + BODY, { ...own, position }, made);
    } catch (error) {
      this.unmake(made);
      throw error;
    }
    made.previous = { x: made.x, y: made.y };
    return made;
  }

  unmake({ id, character }: EntityCore): void {
    this.tree.remove(id);
    this.tree.remove(id + BODY);
    character?.retire();
  }
}
