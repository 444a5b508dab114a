import type { GameEntity } from '@surefoot/controller/game';
import type { AnyActorRef, StateValue } from 'xstate';
import { playerId, playersOf } from '../history/frame.js';
import type { Run } from '../history/run.js';
import { stateColour } from '../panel/colours.js';
import { button, html, region, setAttribute, setText } from '../panel/dom.js';
import { leavesOf, machineSnapshot, type Shown, shownActor, shownCharacter, shownPlayer } from './shown.js';

/** Entities of one type fold into a row when there are more than this. */
const FOLD_ABOVE = 2;
const MOST_ROWS = 100;
const MOST_SIGNALS = 12;

interface Row {
  readonly id: string;
  readonly element: HTMLElement;
  readonly value: HTMLElement;
  readonly state: () => string;
}

function stateOf(actor: AnyActorRef): string {
  const snapshot = machineSnapshot(actor);
  if (!snapshot) return (actor.getSnapshot() as { status: string }).status;
  return leavesOf(snapshot.machine.root, snapshot.value as StateValue)[0]!.key;
}

/** The game machine and its children, and the signals that last passed between them. */
export class ActorTree {
  readonly element: HTMLElement;
  private readonly tree = html('ul');
  private readonly signals = html('ol', { 'aria-label': 'Signals' });
  private readonly unfolded = new Set<string>();
  private rows: Row[] = [];
  private entities: readonly GameEntity[] | undefined | null = null;
  private listed = '';

  constructor(
    private readonly run: Run,
    private readonly extras: readonly AnyActorRef[],
    private readonly show: (shown: Shown) => void,
  ) {
    const body = html('div', { class: 'scroll' }, this.tree, html('h3', {}, 'Signals'), this.signals);
    this.element = region('Actors', [], body);
  }

  update(shown: Shown): void {
    if (this.entities !== this.run.game?.entities) {
      this.build();
      const entityId = shown.id.replace(/\/character$/, '');
      const stays = [
        ...playersOf(this.run.subject).map((_, who) => playerId(who)),
        'game',
        ...this.extras.map(({ id }) => id),
      ].includes(shown.id);
      if (!stays && !this.entities?.some(({ id }) => id === entityId)) this.show(shownPlayer(this.run));
    }
    for (const { id, element, value, state } of this.rows) {
      if (id) setAttribute(element, 'aria-pressed', id === shown.id);
      const text = state();
      if (value.textContent === text) continue;
      setText(value, text);
      if (id) value.style.color = stateColour(text);
    }
    this.listSignals();
  }

  private row(
    id: string,
    label: string,
    state: () => string,
    act: () => void,
    ...children: HTMLElement[]
  ): HTMLElement {
    const value = html('span', { class: 'dim' });
    const element = button('', act, { title: label });
    element.append(html('span', {}, label), ' ', value);
    this.rows.push({ id, element, value, state });
    return html('li', {}, element, ...(children.length ? [html('ul', {}, ...children)] : []));
  }

  private actorRow(id: string, label: string, actor: AnyActorRef, ...children: HTMLElement[]): HTMLElement {
    const pick = (): void => {
      if (machineSnapshot(actor)) this.show(shownActor(id, actor));
    };
    return this.row(id, label, () => stateOf(actor), pick, ...children);
  }

  private entityRow({ id, name, actor, character }: GameEntity): HTMLElement {
    const own = `${id}/character`;
    const body =
      character &&
      this.row(
        own,
        'body',
        () => character.state,
        () => this.show(shownCharacter(own, character)),
      );
    return this.actorRow(id, name ? `${id} ${name}` : id, actor, ...(body ? [body] : []));
  }

  private groupRows(type: string, members: readonly GameEntity[]): HTMLElement[] {
    if (members.length <= FOLD_ABOVE) return members.map((entity) => this.entityRow(entity));
    const open = this.unfolded.has(type);
    const toggle = (): void => {
      if (!this.unfolded.delete(type)) this.unfolded.add(type);
      const hadFocus = this.tree.matches(':focus-within');
      this.build();
      if (hadFocus) this.rows.find(({ element }) => element.dataset.type === type)?.element.focus();
    };
    const inner = open ? members.slice(0, MOST_ROWS).map((entity) => this.entityRow(entity)) : [];
    if (open && members.length > MOST_ROWS)
      inner.push(html('li', { class: 'empty' }, `${members.length - MOST_ROWS} more`));
    const made = this.row('', `${open ? '▾' : '▸'} ${type}`, () => `× ${members.length}`, toggle, ...inner);
    const { element } = this.rows.at(-1)!;
    element.dataset.type = type;
    setAttribute(element, 'aria-expanded', open);
    return [made];
  }

  private build(): void {
    const { run } = this;
    const { game } = run;
    this.entities = game?.entities;
    this.rows = [];
    const groups = new Map<string, GameEntity[]>();
    for (const entity of this.entities ?? []) {
      if (!groups.has(entity.type)) groups.set(entity.type, []);
      groups.get(entity.type)!.push(entity);
    }
    const players = playersOf(run.subject).map((player, who) => {
      const id = playerId(who);
      const pick = (): void => this.show(who === run.who ? shownPlayer(run) : shownCharacter(id, player));
      return this.row(id, id, () => player.state, pick);
    });
    const children = [...groups].flatMap(([type, members]) => this.groupRows(type, members));
    this.tree.replaceChildren(
      ...this.extras.map((actor) => this.actorRow(actor.id, machineSnapshot(actor)?.machine.id ?? actor.id, actor)),
      game ? this.actorRow('game', 'game', game.actor, ...players, ...children) : players[0]!,
    );
  }

  private listSignals(): void {
    const { history, tick, game } = this.run;
    const lines: [type: string, route: string][] = [];
    let newer = '';
    for (let at = tick; at >= history.first && lines.length < MOST_SIGNALS; at--) {
      const frame = history.at(at);
      if (frame.messages.length + frame.signals.length === 0) continue;
      const messages = game ? frame.messages : frame.signals.map(({ type }) => ({ type, from: 'player', to: 'host' }));
      for (const { type, from, to } of messages.toReversed()) {
        // An entity that moves is sent the same event on every tick.
        const same = `${type} ${from} ${to}`;
        if (same !== newer) lines.push([type, `${at} ${from} → ${to}`]);
        newer = same;
      }
    }
    const listed = JSON.stringify(lines);
    if (listed === this.listed) return;
    this.listed = listed;
    this.signals.replaceChildren(
      ...lines.map(([type, route]) =>
        html('li', {}, html('span', {}, type), ' ', html('span', { class: 'dim' }, route)),
      ),
    );
    if (!lines.length) this.signals.append(html('li', { class: 'dim' }, 'None yet'));
  }
}
