import type { AnyStateMachine } from 'xstate';
import { Tables } from '../chart/compile.js';
import type { Blueprint } from './blueprint.js';
import { phases } from './chart.js';
import type { Context } from './context.js';
import type { Env } from './env.js';
import { guards, screen } from './guards.js';

const compiled = new WeakMap<Blueprint, Tables<Context, Env>>();

/** A blueprint's machine, compiled once. */
export function tablesFor(blueprint: Blueprint, machine: AnyStateMachine): Tables<Context, Env> {
  if (!compiled.has(blueprint)) {
    const rules = {
      guards: blueprint.guards,
      actions: blueprint.actions,
      raises: phases,
      frequent: 'tick',
      screen,
      screened: Object.keys(guards),
    };
    compiled.set(blueprint, new Tables(machine, rules));
  }
  return compiled.get(blueprint)!;
}
