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
    !!options.rooms ||
    collected.has('target') ||
    present.has('powerup') ||
    !!options.entities?.some((kind) => present.has(kind.type) && acts(kind))
  );
}

/** A powerup that only gives back air moves, and soon returns. */
export const isRefill = ({ type, properties }: GameEntity): boolean =>
  type === 'powerup' && properties.ability === undefined;

/** The types in the level that have a body which can be pushed, or one which cannot. */
function bodyTypes({ entities, options }: Puzzle, pushable: boolean): Set<string> {
  const kinds = new Map(options.entities?.map((kind) => [kind.type, kind]));
  const found = entities.filter((entity) => {
    const { character } = kinds.get(entity.type) ?? {};
    const body = typeof character === 'function' ? character(entity) : character;
    return body !== undefined && (body.pushable === true) === pushable;
  });
  return new Set(found.map(({ type }) => type));
}

/** Crates and their like. Where they stand is part of the puzzle. */
export const propTypes = (puzzle: Puzzle): Set<string> => bodyTypes(puzzle, true);
/** Those that walk about by themselves. */
export const enemyTypes = (puzzle: Puzzle): Set<string> => bodyTypes(puzzle, false);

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
