import type {
  ActorLogic,
  AnyActorLogic,
  AnyActorRef,
  AnyEventObject,
  AnyStateMachine,
  MachineImplementationsSimplified,
} from 'xstate';
import { checkChoice, checkKeys } from '../checks/check.js';
import type { Ability, CharacterContext, ExtrasOf } from '../extension/ability.js';
import { blueprintFor, type CharacterStart, type Switches } from '../rules/blueprint.js';
import { type CharacterEvent, checkEvent, readButtons } from '../rules/events.js';
import { ActorRuntime } from '../runtimes/actor.js';
import { type Host, HostedActor } from '../runtimes/hosted-actor.js';
import { buildMachine, machineFor } from '../runtimes/machine.js';
import type { World } from '../world/world.js';
import { worldCore } from '../world/world-core.js';
import type { Character, CharacterEmitted, CharacterMachineSnapshot, CharacterOptions } from './character.js';
import { CharacterCore, compiled, type MakeRuntime } from './character-core.js';

/** Makes an actor and starts it. A game passes its own, to make the character its child. */
export type StartActor = (logic: AnyActorLogic, input: unknown, host: Host) => HostedActor;

const startAlone: StartActor = (logic, input, host) => {
  const actor = new HostedActor(logic, { id: 'character', input }, host);
  const { status, error } = actor.getSnapshot() as { status: string; error: unknown };
  if (status === 'error') throw error;
  return actor.start();
};

/** An event that is sent straight to the actor becomes the character's call. One that fails is the actor's `failed`. */
function hostOf(character: CharacterCore): Host {
  const isCall = (event: AnyEventObject): boolean => {
    try {
      checkEvent(event as CharacterEvent, character.blueprint);
      if (event.type === 'tick') readButtons((event.input as object | undefined) ?? {}, character.blueprint.buttons);
    } catch {
      return false;
    }
    return event.type === 'tick' || character.blueprint.calls.includes(event.type);
  };
  return {
    later: (job) => character.later(job),
    send(event) {
      if (isCall(event)) character.send(event as CharacterEvent);
      else (character.runtime as ActorRuntime).actor.post(event);
    },
  };
}

/** The runtime that the `runtime` option names. */
export function runtimeNamed(name: unknown = 'actor', start: StartActor = startAlone): MakeRuntime {
  if (checkChoice('runtime', name, ['actor', 'compiled']) === 'compiled') return compiled;
  return (character) =>
    new ActorRuntime(
      character.blueprint,
      character.env,
      (logic, input) => start(logic, input, hostOf(character)),
      () => character.call(() => {}),
    );
}

/** Makes a character. It is in the state that fits its place before its first step. */
export function createCharacter<A extends Ability = never>(options: CharacterOptions<A>): Character<ExtrasOf<A>> {
  const made = new CharacterCore(options as CharacterOptions<Ability>, runtimeNamed(options?.runtime));
  return made as unknown as Character<ExtrasOf<A>>;
}

type Parts = MachineImplementationsSimplified<CharacterContext, CharacterEvent>;

/** The character's XState machine, as logic to spawn, invoke or run. */
export interface CharacterMachine<Start = CharacterStart & Switches>
  extends ActorLogic<CharacterMachineSnapshot, CharacterEvent, Start, AnyActorRef['system'], CharacterEmitted> {
  /** The same machine with some of its guards and actions replaced, by name. */
  provide(parts: Partial<Pick<Parts, 'guards' | 'actions'>>): CharacterMachine<Start>;
}

/**
 * The character's machine, for a parent of your own. Give it a `CharacterStart` as input and send it `tick` events.
 * Its signals reach the parent as events, with the child's id in `from`.
 */
export function createCharacterMachine(abilities?: readonly Ability[]): CharacterMachine;
/** Bound to a world, it starts at the level's spawn unless told otherwise, and restores from persisted JSON. */
export function createCharacterMachine(
  abilities: readonly Ability[] | undefined,
  options: { readonly world: World },
): CharacterMachine<Partial<CharacterStart & Switches> | undefined>;
export function createCharacterMachine(abilities: readonly Ability[] = [], options?: object): AnyStateMachine | object {
  const blueprint = blueprintFor(abilities);
  if (options === undefined) return machineFor(blueprint);
  const world = worldCore(checkKeys('options', options, ['world']).world);
  return buildMachine(blueprint, () => world);
}
