import { checkChoice } from '../checks/check.js';
import type { Blueprint } from '../rules/blueprint.js';
import { phases } from '../rules/chart.js';
import { type Context, type Memory, newContext } from '../rules/context.js';
import type { Action, Env, Guard } from '../rules/env.js';
import type { Shove } from '../rules/events.js';
import type { AbilityDefinition, AbilityField } from './ability.js';
import { Sleep, type SleepEnv } from './sleep.js';

export type Definition = AbilityDefinition<
  Record<string, AbilityField>,
  string,
  Memory,
  object,
  string,
  string,
  string
>;

type Part<Result> = (context: Context, env: Env) => Result;

export const isOn = (c: Context, ability: string): boolean => c.disabled.length === 0 || !c.disabled.includes(ability);

/** Among solid bodies, platforms move a character in the world's step. Its abilities answer in its own tick all the same. */
function ridesEarly(c: Context, env: Env): boolean {
  const event = env.event as unknown as Shove | undefined;
  return event?.type === 'shove' && event.how === 'ride' && c.cause === '';
}

/** Shows an ability the context with some fields of its memory under the names that it gave them. */
function viewer(keys: readonly string[], storedAs: Readonly<Record<string, string>>) {
  let target: Record<string, unknown>;
  const view = {} as Context;
  for (const key of keys) {
    const stored = storedAs[key] ?? key;
    Object.defineProperty(view, key, {
      get: () => target[stored],
      set(value) {
        target[stored] = value;
      },
      enumerable: true,
    });
  }
  return <Result>(part: Part<Result>): Part<Result> =>
    (c, env) => {
      target = c;
      return part(view, env);
    };
}

/** What one ability's names stand for among a character's. */
interface Names {
  readonly guards: Record<string, string>;
  readonly actions: Record<string, string>;
  readonly memory: Record<string, string>;
}

/**
 * The guards, actions and memory of all a character's abilities. Those names are private: one that is taken already
 * becomes `ability.name`. The guards and the `count` of an ability that is switched off do nothing.
 */
export class Parts {
  readonly guards: Record<string, Guard>;
  readonly actions: Record<string, Action>;
  readonly memory: Record<string, Memory[string]> = {};
  readonly sleep: Sleep;
  /** Each ability's bit in `env.awake`. */
  readonly bits = new Map<string, number>();
  readonly #names = new Map<string, Names>();
  /** What switching each ability on puts back. */
  readonly #fresh = new Map<string, Memory>();

  constructor(base: Blueprint, all: readonly Definition[], buttons: readonly string[]) {
    this.sleep = new Sleep(buttons);
    this.guards = { ...base.guards };
    this.actions = {
      ...base.actions,
      enable: (c, env) => {
        const { ability } = env.event as { ability: string };
        if (isOn(c, ability)) return;
        Object.assign(c, this.#fresh.get(ability));
        c.disabled = Object.freeze(c.disabled.filter((name) => name !== ability));
      },
      disable(c, env) {
        const { ability } = env.event as { ability: string };
        if (isOn(c, ability)) c.disabled = Object.freeze([...c.disabled, ability].sort());
      },
      refill(c) {
        c.foothold = true;
      },
    };
    for (const definition of all) this.#add(definition);
  }

  #add(definition: Definition): void {
    const { name, memory = {} } = definition;
    const free = (own: object = {}, taken: object): Record<string, string> =>
      Object.fromEntries(Object.keys(own).map((key) => [key, key in taken ? `${name}.${key}` : key]));
    const context = newContext(this.memory);
    const names = {
      guards: free(definition.guards, this.guards),
      actions: free(definition.actions, { ...this.actions, ...phases, report: true }),
      memory: free(memory, context),
    };
    this.#names.set(name, names);

    const start = Object.fromEntries(Object.entries(memory).map(([key, value]) => [names.memory[key]!, value]));
    Object.assign(this.memory, start);
    this.#fresh.set(name, definition.whileOff ? {} : start);
    const view =
      Object.keys(memory).some((key) => key in context) && viewer(Object.keys({ ...context, ...memory }), names.memory);
    const seen = <Result>(part: unknown): Part<Result> => (view ? view(part as Part<Result>) : (part as Part<Result>));

    for (const [key, given] of Object.entries(definition.guards ?? {})) {
      const guard = seen<boolean>(given);
      this.guards[names.guards[key]!] = (c, env) => isOn(c, name) && !ridesEarly(c, env) && guard(c, env);
    }
    const { sleep } = this;
    const [count, whileOff] = [definition.count, definition.whileOff].map((part) => part && seen<void>(part));
    const either: Action = (c, env) => (isOn(c, name) ? count : whileOff)?.(c, env);
    const bit = sleep.add(name, definition.wakesOn, start, (count ?? whileOff) && either);
    this.bits.set(name, bit);
    for (const [key, given] of Object.entries(definition.actions ?? {})) {
      const action = seen<void>(given);
      this.actions[names.actions[key]!] = (c, env) => {
        action(c, env);
        sleep.acted(c, env as SleepEnv, bit);
      };
    }
  }

  actionNames(field: string, ability: string, names: readonly string[] = []): string[] {
    const own = this.#names.get(ability)!.actions;
    return names.map((name) =>
      Object.hasOwn(own, name) ? own[name]! : checkChoice(field, name, Object.keys(this.actions)),
    );
  }

  /** The guard that an ability means by a name, made to hold only while each of `needs` is switched on. */
  guardName(field: string, ability: string, name: string | undefined, needs: readonly string[]): string | undefined {
    const own = this.#names.get(ability)!.guards;
    const isOwn = name !== undefined && Object.hasOwn(own, name);
    let found = isOwn ? own[name] : name && checkChoice(field, name, Object.keys(this.guards));
    for (const needed of new Set(needs)) {
      if (isOwn && needed === ability) continue;
      const guard = found === undefined ? undefined : this.guards[found];
      found = found === undefined ? `${needed} is on` : `${found}, and ${needed} is on`;
      this.guards[found] = (c, env) => isOn(c, needed) && (guard?.(c, env) ?? true);
    }
    return found;
  }

  /** The name of a guard that holds when the event is the one that switches this ability off. */
  switchesOff(ability: string): string {
    const name = `is ${ability}`;
    this.guards[name] = (_, { event }) => event?.type === 'disable' && event.ability === ability;
    return name;
  }
}
