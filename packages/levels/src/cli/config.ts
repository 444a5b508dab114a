import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Ability } from '@surefoot/controller';
import type { EntityKind } from '@surefoot/controller/game';
import { type Invocation, type Option, UsageError } from './command.js';

export const configOption: Readonly<Record<string, Option>> = {
  config: { value: 'FILE', help: 'A JavaScript module that exports your own `abilities` and `entities`' },
};

/** A user's own code, by named exports or on the default export. */
export interface Config extends Readonly<Record<string, unknown>> {
  readonly abilities: readonly Ability[];
  readonly entities: readonly EntityKind[];
}

export async function openConfig(invocation: Invocation): Promise<Config> {
  const file = invocation.text('config');
  if (file === undefined) return { abilities: [], entities: [] };
  const module: Record<string, unknown> = await import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
    throw new UsageError(`${file}: The config module did not load: ${error.message}`);
  });
  const {
    abilities = [],
    entities = [],
    ...rest
  }: Record<string, unknown> = { ...(module.default as object | undefined), ...module };
  if (!Array.isArray(abilities) || abilities.some((ability) => typeof ability?.name !== 'string')) {
    throw new UsageError(`${file}: "abilities" must be a list of abilities, as made by defineAbility.`);
  }
  if (!Array.isArray(entities) || entities.some((kind) => typeof kind?.type !== 'string')) {
    throw new UsageError(`${file}: "entities" must be a list of entity kinds, each with a type and a machine.`);
  }
  return { ...rest, abilities, entities };
}
