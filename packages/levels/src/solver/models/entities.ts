import type { EntityKind, GameEntity } from '@surefoot/controller/game';
import { createMachine } from 'xstate';
import type { Puzzle } from '../puzzle/puzzle.js';

/** Whether the level holds an entity that may do more than wait to be collected. */
export function hasActiveEntities({ entities, options, targets }: Puzzle): boolean {
  const collected = new Set(targets.map(({ type }) => type));
  const present = new Set(entities.map(({ type }) => type));
  const acts = ({ type, step, character, rules }: EntityKind): boolean =>
    !!(step ?? character ?? rules) || type === 'goal' || !collected.has(type);
  return (
    !!options.rooms || collected.has('target') ||
    present.has('powerup') ||
    !!options.entities?.some((kind) => present.has(kind.type) && acts(kind))
  );
}

/** A powerup that only gives back air moves, and soon returns. */
export const isRefill = ({ type, properties }: GameEntity): boolean =>
  type === 'powerup' && properties.ability === undefined;

/** A body that can be pushed, such as a crate. Where it stands is part of the puzzle. */
export function isProp({ character }: GameEntity): boolean {
  return (character as { pushable?: boolean } | undefined)?.pushable === true;
}

/** The types in the level that walk about by themselves. */
export function enemyTypes({ entities, options }: Puzzle): Set<string> {
  const kinds = new Map(options.entities?.map((kind) => [kind.type, kind]));
  const enemies = entities.filter((entity) => {
    const { character } = kinds.get(entity.type) ?? {};
    const body = typeof character === 'function' ? character(entity) : character;
    return body !== undefined && !(body as { pushable?: boolean }).pushable;
  });
  return new Set(enemies.map(({ type }) => type));
}

/** The same puzzle, with enemies that take no part in it. */
export function withoutEnemies(puzzle: Puzzle): Puzzle {
  const enemies = enemyTypes(puzzle);
  const entities = puzzle.options.entities?.map((kind) =>
    enemies.has(kind.type)
      ? { type: kind.type, machine: createMachine({ initial: 'away', states: { away: {} } }) }
      : kind,
  );
  return { ...puzzle, options: { ...puzzle.options, entities }, absent: enemies };
}
