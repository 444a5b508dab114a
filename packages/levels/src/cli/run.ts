import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { SurefootError } from '@surefoot/controller';
import { LevelError, quote } from '../level-error.js';
import { type Command, type Invocation, UsageError } from './command.js';
import { commands } from './commands.js';

function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

function overview(): string {
  return `Usage: surefoot COMMAND FILE [options]

Works on text levels, Tiled maps, LDtk projects and Surefoot's own level and replay files.

${table(Object.entries(commands).map(([name, { summary }]) => [name, summary]))}

Run "surefoot COMMAND --help" for a command's options.
Exit status: 0 fine, 1 a check failed, 2 bad input or usage.`;
}

function helpFor(name: string, { summary, options }: Command): string {
  const rows = Object.entries(options).map(
    ([option, { short, value, help }]) => [`${short ? `-${short},` : '   '} --${option} ${value ?? ''}`, help] as const,
  );
  return `Usage: surefoot ${name} FILE [options]\n\n${summary}\n\n${table([...rows, ['-h, --help', 'Show this help']])}`;
}

function parse(name: string, command: Command, args: string[]) {
  const options = Object.entries({ ...command.options, help: { short: 'h', value: undefined } }).map(
    ([option, { value, short }]) =>
      [option, { type: value ? 'string' : 'boolean', multiple: true, ...(short && { short }) }] as const,
  );
  try {
    return parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}. See "surefoot ${name} --help".`);
  }
}

async function dispatch(
  [name, ...args]: readonly string[],
  lines: Pick<Invocation, 'print' | 'note'>,
): Promise<number> {
  const { print } = lines;
  if (name === undefined) throw new UsageError(`Name a command.\n\n${overview()}`);
  if (name === 'help' && args[0]) return dispatch([args[0], '--help'], lines);
  if (name === 'help' || name === '--help' || name === '-h') {
    print(overview());
    return 0;
  }
  if (name === '--version' || name === '-v') {
    print(await version());
    return 0;
  }
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command)
    throw new UsageError(`Unknown command ${quote(name)}. Use ${Object.keys(commands).join(', ')} or --help.`);
  const { values, positionals } = parse(name, command, args);
  if (values.help) {
    print(helpFor(name, command));
    return 0;
  }
  const [file, extra] = positionals;
  if (file === undefined || extra !== undefined) {
    throw new UsageError(`${name} takes one file, but got ${positionals.length}. See "surefoot ${name} --help".`);
  }
  const texts = (option: string) => (values[option] ?? []).map(String);
  return command.run({
    file,
    texts,
    text: (option) => texts(option).at(-1),
    flag: (option) => option in values,
    ...lines,
  });
}

/** From the nearest package.json above this file, which is ours wherever the build was put. */
async function version(folder = new URL('./', import.meta.url)): Promise<string> {
  const manifest = await readFile(new URL('package.json', folder), 'utf8').catch(() => undefined);
  if (manifest !== undefined) return (JSON.parse(manifest) as { version: string }).version;
  const parent = new URL('../', folder);
  return parent.href === folder.href ? 'unknown' : version(parent);
}

/** Names in a map could otherwise move the cursor or recolour the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Runs a command line and gives its exit status. */
export async function run(args: readonly string[], output: Pick<Console, 'log' | 'error'>): Promise<number> {
  try {
    return await dispatch(args, {
      print: (line) => output.log(printable(line)),
      note: (line) => output.error(printable(line)),
    });
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof LevelError || error instanceof SurefootError)) throw error;
    output.error(printable(`surefoot: ${error.message}`));
    return 2;
  }
}
