import {
  type AnyActorLogic,
  type AnyActorScope,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  fromCallback,
} from 'xstate';
import { type Host, HostedActor } from '../runtimes/hosted-actor.js';
import { RESTORE, restored } from '../runtimes/restore.js';
import { lostFeature, refuseFeature } from './kind.js';

/** What the tree reports to the game. */
export interface Reports {
  /** An event has reached the game machine. `sender` is the id of the entity whose own machine sent it, if one did. */
  signal(event: AnyEventObject, sender: string | undefined): void;
  /** An event is changing an entity's machine. Returns what to do once the actor shows its new snapshot. */
  changing(id: string, event: AnyEventObject): () => void;
}

type Overrides = Partial<Pick<AnyStateMachine, 'transition' | 'getInitialSnapshot'>>;

/** A machine with some of its actor logic replaced. */
const extend = (machine: AnyStateMachine, overrides: Overrides): AnyStateMachine =>
  Object.assign(Object.create(machine) as AnyStateMachine, overrides);

/** The game machine's actor, and the actors of the characters and entities below it. */
export class ActorTree {
  readonly root: HostedActor;
  /** While set, what children send up is dropped: an entity that a load makes anew has said it all before. */
  muted = false;
  /** What an entity's machine threw. It is kept from the actor, which would die of it, and thrown at the caller. */
  readonly errors: unknown[] = [];
  /** All the root's snapshots share this table, since XState's `spawn` would copy it for each child. */
  readonly #children: Record<string, HostedActor> = {};
  readonly #logics = new Map<AnyStateMachine, AnyStateMachine>();
  /** The senders of events that are on their way up. One event object may be sent by many. */
  readonly #senders = new WeakMap<object, string[]>();
  readonly #reports: Reports;
  #scope!: AnyActorScope;

  constructor(machine: AnyStateMachine, host: Host, reports: Reports) {
    this.#reports = reports;
    const logic = extend(machine, {
      getInitialSnapshot: (scope) => {
        this.#scope ??= scope;
        return { ...machine.getInitialSnapshot(scope), children: this.#children };
      },
      transition: (snapshot, event: AnyEventObject, scope) => {
        const sender = this.#senders.get(event)?.shift();
        if (event.type === RESTORE) return restored(snapshot, event);
        if (event.type.startsWith('xstate.')) return machine.transition(snapshot, event, scope);
        if (this.muted) return snapshot;
        scope.defer(() => reports.signal(event, sender));
        const isRule = machine.events.includes(event.type) && !(sender && event.type === 'tick');
        return isRule ? machine.transition(snapshot, event, scope) : snapshot;
      },
    });
    this.root = new HostedActor(logic, { id: 'game' }, host).start();
  }

  /** Makes a child, which the caller starts. It throws what the child's first state throws. */
  add(id: string, logic: AnyActorLogic, input: unknown, host: Host): HostedActor {
    const actor = new HostedActor(logic, { id, input, parent: this.root }, host);
    const { status, error } = actor.getSnapshot() as AnyMachineSnapshot;
    if (status === 'error') throw error;
    return (this.#children[id] = actor);
  }

  /** Stands in for a compiled character, which has no actor, and takes the events that are sent to it. */
  addStandIn(id: string, host: Host): void {
    const logic = fromCallback(({ receive }) => receive((event) => host.send(event)));
    this.add(id, logic, undefined, host).start();
  }

  remove(id: string): void {
    const actor = this.#children[id];
    if (actor) this.#scope.stopChild(actor);
    delete this.#children[id];
  }

  stop(): void {
    for (const id of Object.keys(this.#children)) this.remove(id);
    this.root.stop();
  }

  /** An entity's machine as logic that can be restored, reports its changes and survives its own errors. */
  entityLogic(machine: AnyStateMachine): AnyStateMachine {
    const childless = (snapshot: AnyMachineSnapshot, { id }: AnyActorScope): AnyMachineSnapshot => {
      for (const child in snapshot.children) refuseFeature(id, 'a child actor', child);
      return snapshot;
    };
    const make = (): AnyStateMachine =>
      extend(machine, {
        getInitialSnapshot: (scope, input) => childless(machine.getInitialSnapshot(this.#watch(scope), input), scope),
        transition: (snapshot, event: AnyEventObject, scope) => {
          if (event.type === RESTORE) return restored(snapshot, event);
          if (event.type === 'xstate.stop') return machine.transition(snapshot, event, scope);
          try {
            const next = childless(machine.transition(snapshot, event, this.#watch(scope)), scope);
            if (next !== snapshot) scope.defer(this.#keepingErrors(this.#reports.changing(scope.id, event)));
            return next;
          } catch (error) {
            this.errors.push(error);
            return snapshot;
          }
        },
      });
    if (!this.#logics.has(machine)) this.#logics.set(machine, make());
    return this.#logics.get(machine)!;
  }

  #keepingErrors(work: () => void): () => void {
    return () => {
      try {
        work();
      } catch (error) {
        this.errors.push(error);
      }
    };
  }

  /** A scope that notes what an entity sends up, and refuses actions that only show themselves when they run. */
  #watch(scope: AnyActorScope): AnyActorScope {
    const actionExecutor: AnyActorScope['actionExecutor'] = (action) => {
      const { to, event, delay } = (action.params ?? {}) as { to?: unknown; event: AnyEventObject; delay?: number };
      const feature = lostFeature(action.type, delay);
      if (feature) refuseFeature(scope.id, feature, action.info.event.type);
      if (action.type === 'xstate.sendTo' && to === this.root) {
        scope.defer(() => this.#senders.set(event, [...(this.#senders.get(event) ?? []), scope.id]));
      }
      scope.actionExecutor(action);
    };
    return { ...scope, actionExecutor };
  }
}
