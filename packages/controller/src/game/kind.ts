import type { AnyStateMachine, AnyStateNode } from 'xstate';
import {
  checkBoolean,
  checkKeys,
  checkObject,
  checkString,
  type Fields,
  refuse,
  SurefootError,
} from '../checks/check.js';
import type { Entity } from '../level/level.js';
import { BODY_OPTIONS } from '../rules/body-options.js';
import type { Declaration } from '../stored/fields.js';
import type { EntityCharacter, EntityKind, Game, GameEntity } from './game.js';

/** A built-in kind also declares its context, so that a damaged snapshot is refused. */
export interface Kind extends EntityKind {
  readonly stored?: Declaration<Record<string, unknown>>;
  /** Whether a level's entity of its type is its own, given the names of the player's abilities. By default all are. */
  readonly claims?: (entity: Entity, abilities: readonly string[]) => boolean;
  /** Runs before each `touch`, with the player's index. */
  readonly touched?: (self: GameEntity, game: Game, player: number) => void;
  /** Whether `step` runs for this entity. By default it does. */
  readonly needsStep?: (entity: Entity) => boolean;
}

const CHARACTER_KEYS = ['tuning', 'abilities', 'facing', 'gravityDirection', ...BODY_OPTIONS];

/** The character that a kind gives to one entity, if any. */
export function characterOf({ type, character }: EntityKind, entity: Entity): EntityCharacter | undefined {
  if (typeof character !== 'function') return character;
  return checkKeys(`the character of a ${type}`, character(entity), CHARACTER_KEYS);
}

/** The context that an entity's machine starts with. It throws if the entity's properties are bad. */
export function startOf({ machine }: EntityKind, entity: Entity, id: string): Fields {
  const { context } = machine.config as { context?: Fields | ((args: object) => Fields) };
  return (typeof context === 'function' ? context({ input: { ...entity, id }, self: { id } }) : context) ?? {};
}

/** XState's features that a restore would lose, each with what to do instead. */
const INSTEAD = {
  after: 'Count ticks in its context',
  'a delay': 'Count ticks in its context',
  invoke: 'Send a signal, and let a rule spawn an entity',
  'a child actor': 'Send a signal, and let a rule spawn an entity',
  'a history state': 'Keep what to return to in its context',
  'a final state': 'Use an ordinary state, or let a rule remove the entity',
};

export function refuseFeature(field: string, feature: keyof typeof INSTEAD, place: string): never {
  throw new SurefootError(`${field} uses ${feature} at "${place}", which a restore would lose. ${INSTEAD[feature]}.`);
}

/** The feature that one of XState's own actions needs, if a restore would lose it. */
export function lostFeature(type: unknown, delay: unknown): keyof typeof INSTEAD | undefined {
  if (type === 'xstate.spawnChild') return 'a child actor';
  return (type === 'xstate.raise' || type === 'xstate.sendTo') && delay !== undefined ? 'a delay' : undefined;
}

/** The final states that, once all are reached, end a machine for good. */
function endings(node: AnyStateNode): AnyStateNode[] {
  const children = Object.values(node.states);
  if (node.type !== 'parallel') return children.filter((child) => child.type === 'final');
  const regions = children.map(endings);
  return regions.every((region) => region.length) ? regions.flat() : [];
}

function checkStates(field: string, node: AnyStateNode): void {
  if (node.after.length) refuseFeature(field, 'after', node.id);
  if (node.invoke.length) refuseFeature(field, 'invoke', node.id);
  if (node.type === 'history') refuseFeature(field, 'a history state', node.id);
  const transitions = [...node.transitions.values(), node.always ?? []].flat();
  for (const action of [...node.entry, ...node.exit, ...transitions.flatMap((each) => each.actions)]) {
    const name = typeof action === 'string' ? action : (action as { type: string }).type;
    const { type, delay } = (node.machine.implementations.actions[name] ?? action) as { type?: string; delay?: number };
    const feature = lostFeature(type, delay);
    if (feature) refuseFeature(field, feature, node.id);
  }
  for (const child of Object.values(node.states)) checkStates(field, child);
}

export function checkKind(field: string, value: unknown): EntityKind {
  const kind = checkKeys(field, value, ['type', 'machine', 'character', 'step', 'rules', 'signals', 'remembered']);
  checkBoolean(`${field}.remembered`, kind.remembered ?? false);
  checkString(`${field}.type`, kind.type);
  const root = (kind.machine as AnyStateMachine | undefined)?.root;
  checkStates(`${field}.machine`, root ?? refuse(`${field}.machine`, kind.machine, 'an XState 5 machine'));
  for (const ending of endings(root!)) refuseFeature(`${field}.machine`, 'a final state', ending.id);
  if (typeof kind.character !== 'function') checkKeys(`${field}.character`, kind.character ?? {}, CHARACTER_KEYS);
  const functions = Object.entries(checkObject(`${field}.rules`, kind.rules ?? {})).map(([key, rule]) => [
    `rules.${key}`,
    rule,
  ]);
  for (const [name, given] of kind.step === undefined ? functions : [...functions, ['step', kind.step]]) {
    if (typeof given !== 'function') refuse(`${field}.${name as string}`, given, 'a function');
  }
  return value as EntityKind;
}
