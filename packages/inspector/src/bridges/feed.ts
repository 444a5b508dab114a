import type { Character, Subject } from '@surefoot/controller';
import { activeStates, anatomyOf, applyCall, onMessage, watch } from '@surefoot/controller/tools';
import type { AnyActorRef, AnyMachineSnapshot, AnyStateMachine, AnyStateNode, StateValue } from 'xstate';
import { gameOf, playerId, playerOf, playersOf } from '../history/frame.js';
import { lineOf } from '../history/run.js';

/** Where one of XState's inspectors is shown. */
export interface BridgeOptions {
  /** The address of its page. By default, the one that its makers host. */
  readonly url?: string;
  /** The frame to load that page in. By default it opens in a window, which needs a click or a key press. */
  readonly iframe?: HTMLIFrameElement;
}

/** A connection to one of XState's inspectors. */
export interface Bridge {
  /** Turns to another game or character, as on a new level. */
  watch(subject: Subject): void;
  disconnect(): void;
}

/** The game machine, a character or an entity, the same on both runtimes. */
export interface Member {
  readonly id: string;
  /** Never used twice in a page. */
  readonly sessionId: string;
  readonly parent: Member | undefined;
  readonly machine: AnyStateMachine;
  state(): { readonly value: StateValue; readonly context: object };
  /** Sends it an event as a call of the host's, so that it is checked and recorded. */
  send(event: object): void;
}

export interface Receiver {
  added(member: Member): void;
  removed(member: Member): void;
  changed(member: Member): void;
  sent(to: Member, event: { readonly type: string }, from: Member | undefined): void;
}

function valueOf(node: AnyStateNode, active: readonly AnyStateNode[]): StateValue {
  const children = Object.values(node.states).filter((child) => active.includes(child));
  if (node.type === 'compound' && children[0]!.type === 'atomic') return children[0]!.key;
  return Object.fromEntries(children.map((child) => [child.key, valueOf(child, active)]));
}

let sessions = 0;

/** Tells a receiver of a subject's actors, their changes of state and their signals, but nothing of quiet ticks. */
export class Feed {
  readonly members = new Map<string, Member>();
  /** Each member's cheap test for a change: a value that is the same object until there is one. */
  private readonly marks = new Map<Member, { readonly read: () => unknown; last: unknown }>();
  private readonly stops: (() => void)[];
  private entities: unknown;

  constructor(
    private readonly subject: Subject,
    private readonly receiver: Receiver,
  ) {
    const game = gameOf(subject);
    const check = (): void => this.check();
    const pass = (from: string, to: string, type: string): void => {
      const target = this.members.get(to);
      if (target) receiver.sent(target, { type }, this.members.get(from));
    };
    this.stops = [
      watch(subject, { step: check, call: check }),
      game
        ? onMessage(game, ({ from, to, type }) => pass(from, to, type))
        : playerOf(subject).on('*', ({ type }) => pass('player', 'player', type)),
    ];
    if (game) this.addActor('game', game.actor);
    for (const [who, player] of playersOf(subject).entries()) this.addCharacter(playerId(who), player);
    this.check();
  }

  stop(): void {
    for (const stop of this.stops) stop();
    for (const member of this.members.values()) this.remove(member);
  }

  private add(id: string, machine: AnyStateMachine, state: Member['state'], read: () => unknown): void {
    const send = (event: object): void => applyCall(this.subject, { target: id, method: 'send', args: [event] });
    const member = { id, sessionId: `${id}:${++sessions}`, parent: this.members.get('game'), machine, state, send };
    this.members.set(id, member);
    this.marks.set(member, { read, last: read() });
    this.receiver.added(member);
  }

  private addActor(id: string, actor: AnyActorRef): void {
    const snapshot = (): AnyMachineSnapshot => actor.getSnapshot() as AnyMachineSnapshot;
    const state: Member['state'] = () => ({
      value: snapshot().value as StateValue,
      context: snapshot().context as object,
    });
    // Contexts that count or move change on every tick, so only the game's score counts as a change.
    const read = (): string => {
      const { value, context } = state();
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return id === 'game' ? text + JSON.stringify({ ...context, wait: 0 }) : text;
    };
    this.add(id, snapshot().machine, state, read);
  }

  private addCharacter(id: string, character: Character): void {
    const { machine } = anatomyOf(character);
    const state: Member['state'] = () => ({
      value: valueOf(machine.root, activeStates(character).flatMap(lineOf)),
      context: JSON.parse(JSON.stringify(character.context)) as object,
    });
    this.add(id, machine, state, () => activeStates(character));
  }

  private remove(member: Member): void {
    this.members.delete(member.id);
    this.marks.delete(member);
    this.receiver.removed(member);
  }

  private check(): void {
    const entities = gameOf(this.subject)?.entities;
    if (entities && entities !== this.entities) {
      const present = new Set(['game', 'player', ...entities.flatMap(({ id }) => [id, `${id}/character`])]);
      for (const member of this.members.values()) if (!present.has(member.id)) this.remove(member);
      for (const { id, actor, character } of entities.filter((entity) => !this.members.has(entity.id))) {
        this.addActor(id, actor);
        if (character) this.addCharacter(`${id}/character`, character);
      }
    }
    this.entities = entities;
    for (const [member, mark] of this.marks) {
      const now = mark.read();
      if (now === mark.last) continue;
      mark.last = now;
      this.receiver.changed(member);
    }
  }
}

/** A bridge that feeds one subject after another to a receiver. */
export function bridgeTo(
  receiver: Receiver,
  subject: Subject,
  close: () => void,
): Bridge & { feed(): Feed | undefined } {
  let feed: Feed | undefined = new Feed(subject, receiver);
  return {
    feed: () => feed,
    watch(next) {
      feed?.stop();
      feed &&= new Feed(next, receiver);
    },
    disconnect() {
      feed?.stop();
      if (feed) close();
      feed = undefined;
    },
  };
}
