import { writeLevelJson } from '../json/write.js';
import { stemOf } from '../paths.js';
import type { Command } from './command.js';
import { levelOptions, openLevels } from './level-options.js';
import { writeOutput } from './output.js';

export const convert: Command = {
  summary: "Write a file's levels in Surefoot's own format",
  options: {
    out: { short: 'o', value: 'FILE', help: 'Where to write; - for standard output. Default: NAME.surefoot.json' },
    ...levelOptions,
  },
  async run(invocation) {
    const levels = await openLevels(invocation);
    const out = invocation.text('out') ?? `${stemOf(invocation.file).replace(/\.surefoot$/, '')}.surefoot.json`;
    if (out === '-') {
      invocation.print(writeLevelJson(levels).trimEnd());
      return 0;
    }
    await writeOutput(out, writeLevelJson(levels), invocation.file);
    invocation.print(`Wrote ${levels.length === 1 ? '1 level' : `${levels.length} levels`} to ${out}`);
    return 0;
  },
};
