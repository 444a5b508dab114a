import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import type { Character } from '../character/character.js';
import { characterCore } from '../character/character-core.js';
import type { State, Transition } from '../chart/chart.js';
import type { Ability } from '../extension/ability.js';
import type { EntityKind } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import { coreOf, playerOf, type Subject } from '../replay/calls.js';
import { copyContext } from '../rules/context.js';
import { machineFor } from '../runtimes/machine.js';
import type { TuningField } from '../tuning/tuning.js';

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
  const { abilities, blueprint } = playerOf(core);
  const { buttons, signals, memoryKeys: memory, fields } = blueprint;
  const entities = core instanceof GameCore ? core.rules.entities.map((type) => core.children.kinds.get(type)!) : [];
  return { machine: machineFor(blueprint), abilities, entities, buttons, signals, memory, fields };
}

const nodeLists = new WeakMap<readonly State[], readonly AnyStateNode[]>();

/** The innermost active state of each region, movement first. The list is the same object while they stay the same. */
export function activeStates(character: Character): readonly AnyStateNode[] {
  const { runtime, blueprint } = characterCore(character);
  const { leaves } = runtime;
  const nodeOf = (leaf: State): AnyStateNode => machineFor(blueprint).getStateNodeById(leaf.key);
  if (!nodeLists.has(leaves)) nodeLists.set(leaves, leaves.map(nodeOf));
  return nodeLists.get(leaves)!;
}

/** The buttons that were down on its last step. */
export function heldButtons(character: Character): string[] {
  const { context, blueprint } = characterCore(character);
  return blueprint.buttons.filter((_, bit) => (context.buttons & (1 << bit)) !== 0);
}

/** What each guard of its machine would answer now, by name. Asking changes nothing. */
export function guardValues(character: Character): Record<string, boolean> {
  const { world, tuning, context, blueprint } = characterCore(character);
  const env = new blueprint.Env(world, blueprint, tuning);
  const draft = (env.context = copyContext(context, blueprint.memoryKeys));
  env.look(draft.gravity);
  return Object.fromEntries(Object.entries(blueprint.guards).map(([name, guard]) => [name, guard(draft, env)]));
}

type TransitionListener = (transition: AnyTransitionDefinition) => void;

/** A character has room for one trace, which these share. */
const traces = new WeakMap<object, TransitionListener[]>();

/**
 * Hears each transition that has a target or a guard, on either runtime, in the middle of the step that takes it.
 * The listener must not call the character. Returns the function that stops it.
 */
export function onTransition(character: Character, listener: TransitionListener): () => void {
  const { runtime, blueprint } = characterCore(character);
  const share = (listeners: TransitionListener[]): void => {
    traces.set(runtime, listeners);
    const trace = (transitions: readonly Transition[]): void => {
      for (const { source, target, guard, event, index } of transitions) {
        if (!target && !guard) continue;
        const node = machineFor(blueprint).getStateNodeById(source.key);
        for (const each of listeners) each((event ? node.transitions.get(event) : node.always)![index]!);
      }
    };
    runtime.trace = listeners.length ? trace : undefined;
  };
  share([...(traces.get(runtime) ?? []), listener]);
  return () => share(traces.get(runtime)!.filter((each) => each !== listener));
}
