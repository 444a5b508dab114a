import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Ability } from '@surefoot/controller';
import type { EntityKind } from '@surefoot/controller/game';
import { likelyWord } from '../likely-word.js';
import { extensionOf } from '../paths.js';
import { type Invocation, type Option, UsageError } from './command.js';

export const configOption: Readonly<Record<string, Option>> = {
  config: { value: 'FILE', help: 'A JavaScript module that exports your own `abilities` and `entities`' },
};

/** A user's own code, by named exports or on the default export. */
export interface Config extends Readonly<Record<string, unknown>> {
  readonly abilities: readonly Ability[];
  readonly entities: readonly EntityKind[];
}

const EXPORTS = ['abilities', 'entities', 'preset', 'tuning', 'collect', 'tickRate'];

async function load(file: string): Promise<Record<string, unknown>> {
  try {
    if (extensionOf(file) !== 'json') return await import(pathToFileURL(resolve(file)).href);
    return { default: JSON.parse((await readFile(file, 'utf8')).replace(/^\uFEFF/, '')) };
  } catch (error) {
    const { code = '', message = String(error) } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
    // The TypeScript may also be in a file that the config imports, or use more than a newer Node can strip.
    const needsLoader =
      /TYPESCRIPT|TYPE_STRIPPING/.test(code) ||
      (code === 'ERR_UNKNOWN_FILE_EXTENSION' && /"\.([cm]?ts|[jt]sx)"/.test(message));
    if (!needsLoader) throw new UsageError(`${file}: The config module did not load: ${message}`);
    throw new UsageError(
      `${file}: Node ${process.versions.node} cannot run this TypeScript by itself. Run "npm install --save-dev tsx", ` +
        'and then the same command with NODE_OPTIONS="--import tsx" before it. Or give --config a compiled .js file.',
    );
  }
}

export async function openConfig(invocation: Invocation): Promise<Config> {
  const file = invocation.text('config');
  if (file === undefined) return { abilities: [], entities: [] };
  const module = await load(file);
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
  // A game's module may export much else, so only a near miss of an export that is absent gets a warning.
  const absent = EXPORTS.filter((name) => !(name in module || name in Object(module.default)));
  for (const name of Object.keys(rest)) {
    const meant = EXPORTS.includes(name) ? undefined : likelyWord(name, absent);
    if (meant) invocation.note(`Warning: ${file} exports "${name}", which is not used. Did you mean "${meant}"?`);
  }
  return { ...rest, abilities, entities };
}
