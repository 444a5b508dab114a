import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Ability } from '../character/ability.js';
import type { Character } from '../character/character.js';
import { characterCore } from '../character/character-core.js';
import { machineFor } from '../character/machine.js';
import { CompiledRuntime } from '../character/runtime.js';
import type { TuningField } from '../character/tuning.js';
import type { EntityKind } from '../game/entity.js';
import { GameCore } from '../game/game-core.js';
import { coreOf, playerOf, type Subject } from '../replay/calls.js';

/** What a character, or a game's player, is made of. Its abilities' parts are included. */
export interface Anatomy {
  /** The machine that it runs, on either runtime. */
  readonly machine: AnyStateMachine;
  readonly abilities: readonly Ability[];
  /** A game's own kinds of entity. */
  readonly entities: readonly EntityKind[];
  readonly buttons: readonly string[];
  readonly signals: readonly string[];
  /** The fields that abilities add to the context. */
  readonly memory: readonly string[];
  readonly fields: Readonly<Record<string, TuningField>>;
}

/** The parts of a character, or of a game and its player. */
export function anatomyOf(subject: Subject): Anatomy {
  const core = coreOf(subject);
  const { abilities, env } = playerOf(core);
  const { buttons, signals, memoryKeys: memory, fields } = env.blueprint;
  const entities = core instanceof GameCore ? core.rules.entities.map((type) => core.family.kinds.get(type)!) : [];
  return { machine: machineFor(env.blueprint), abilities, entities, buttons, signals, memory, fields };
}

/** The innermost active state of each region, movement first. The list is the same object while they stay the same. */
export function activeStates(character: Character): readonly AnyStateNode[] {
  return characterCore(character).runtime.leaves;
}

/** The buttons that were down on its last step. */
export function heldButtons(character: Character): string[] {
  const { context, env } = characterCore(character);
  return env.blueprint.buttons.filter((_, bit) => (context.buttons & (1 << bit)) !== 0);
}

/** What each guard of its machine would answer now, by name. Asking changes nothing. */
export function guardValues(character: Character): Record<string, boolean> {
  const { world, tuning, context, env: own } = characterCore(character);
  const env = new own.blueprint.Env(world, own.blueprint, tuning, []);
  const draft = env.draft(context);
  env.probe.refresh();
  return Object.fromEntries(Object.entries(own.blueprint.guards).map(([name, guard]) => [name, guard(draft, env)]));
}

type TransitionListener = (transition: AnyTransitionDefinition) => void;

/** A character has room for one trace, which these share. */
const traces = new WeakMap<object, TransitionListener[]>();

/**
 * Hears each transition that has a target or a guard, on either runtime, in the middle of the step that takes it.
 * The listener must not call the character. Returns the function that stops it.
 */
export function onTransition(character: Character, listener: TransitionListener): () => void {
  const { runtime, env } = characterCore(character);
  const matters = (transition: AnyTransitionDefinition): boolean =>
    transition.target !== undefined || transition.guard !== undefined;
  const share = (listeners: TransitionListener[]): void => {
    traces.set(runtime, listeners);
    const trace = (transitions: readonly AnyTransitionDefinition[]): void => {
      if (!transitions.some(matters)) return;
      // XState lists simultaneous transitions in an order that depends on the past.
      const taken = transitions.filter(matters).sort((a, b) => a.source.order - b.source.order);
      for (const transition of taken) for (const each of listeners) each(transition);
    };
    (runtime instanceof CompiledRuntime ? runtime.runner : env).trace = listeners.length ? trace : undefined;
  };
  share([...(traces.get(runtime) ?? []), listener]);
  return () => share(traces.get(runtime)!.filter((each) => each !== listener));
}
