import { enqueueActions, raise } from 'xstate';
import type { State, Transition } from '../chart/chart.js';
import type { Blueprint } from '../rules/blueprint.js';
import { phases } from '../rules/chart.js';
import { type Context, copyContext, newContext } from '../rules/context.js';
import type { Env } from '../rules/env.js';
import { type CharacterEvent, NO_INPUT } from '../rules/events.js';
import type { Runtime } from './runtime.js';

/** Joins XState's contexts to one character's env. Each context reaches it through its `env` field. */
export class Binding {
  /** While an event runs through our own guards and actions alone, `env.context` is the up-to-date context. */
  current = false;
  /** A `Character` is sending the event, and will throw its error itself. */
  answered = false;
  /** The runtime whose actor this is, if any. */
  runtime: Pick<Runtime, 'actor' | 'trace'> | undefined = undefined;
  readonly #taken: Transition[] = [];
  readonly #link = (): Binding => this;

  constructor(
    readonly blueprint: Blueprint,
    readonly env: Env,
  ) {}

  /** Makes `env.context` a new copy of a context. */
  draft(context: Context): Context {
    const draft = (this.env.context = copyContext(context, this.blueprint.memoryKeys));
    draft.env = this.#link;
    this.env.follow(draft);
    return draft;
  }

  /** A context of XState's own making in our layout, since a second layout would slow every character down. */
  read(context: Context): Context {
    const { env } = this;
    if (this.current) return env.context;
    env.look(context.gravity);
    env.follow(context);
    return (env.context = Object.assign(newContext(this.blueprint.memory), context));
  }

  /** `self` is another actor when the transition is only being worked out. */
  took(transition: Transition, self: unknown): void {
    if (this.runtime?.trace && self === this.runtime.actor) this.#taken.push(transition);
  }

  /** XState takes simultaneous transitions in an order that depends on the past, so they are sorted. */
  flushTrace(): void {
    if (this.#taken.length === 0) return;
    const states: State[] = Object.values(this.blueprint.chart.states);
    this.runtime?.trace?.(this.#taken.splice(0).sort((a, b) => states.indexOf(a.source) - states.indexOf(b.source)));
  }
}

export const bindingOf = (context: unknown): Binding => (context as Context).env!() as Binding;

export const mapValues = <A, B>(
  table: Readonly<Record<string, A>>,
  change: (value: A, key: string) => B,
): Record<string, B> => Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));

/** A blueprint's plain guards and actions as XState's. */
export function implementationsOf(blueprint: Blueprint): { readonly guards: object; readonly actions: object } {
  const guards = mapValues(
    blueprint.guards,
    (guard) =>
      ({ context, event }: { context: Context; event: CharacterEvent }): boolean => {
        const binding = bindingOf(context);
        binding.env.event = event;
        binding.flushTrace();
        return guard(binding.read(context), binding.env);
      },
  );
  const actions = mapValues(blueprint.actions, (action) =>
    enqueueActions(({ context, event: given, enqueue }) => {
      const binding = bindingOf(context);
      const { env } = binding;
      const event = given as CharacterEvent;
      if (event.type === 'tick') env.input = event.input === undefined ? NO_INPUT : event.input;
      env.event = event;
      const draft = binding.draft(binding.read(context as Context));
      action(draft, env);
      enqueue.assign(() => draft);
    }),
  );
  return { guards, actions: { ...actions, ...mapValues(phases, (type) => raise({ type })) } };
}
