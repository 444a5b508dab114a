import { readFile } from 'node:fs/promises';
import { parseReplay, playReplay, SurefootError } from '@surefoot/controller';
import * as builtIn from '@surefoot/controller/abilities';
import { gameOptionsFor } from '../game-options.js';
import { isTeleporter, teleporter } from '../kinds/teleporter.js';
import { parseAscii } from '../text/parse-ascii.js';
import { decodeText } from '../import/files.js';
import { type Command, UsageError } from './command.js';
import { configOption, openConfig } from './config.js';

export const replay: Command = {
  summary: 'Play a recording again and verify every tick of it',
  options: { json: { help: 'Print JSON' }, ...configOption },
  async run(invocation) {
    const { file } = invocation;
    const { abilities, entities } = await openConfig(invocation);
    const content = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
      throw new UsageError(`${file}: The file cannot be read (${code}). Check its name and folder.`);
    });
    try {
      const recording = parseReplay(decodeText(content));
      const ways = (recording.game?.entities ?? []).filter(isTeleporter).map((type) => teleporter(type));
      // The user's come first, so that one of theirs can take the name of a built-in one.
      const { ticks, firstDifference, mayDiffer, message } = playReplay(recording, {
        abilities: [...abilities, ...Object.values(builtIn)],
        entities: [...entities, ...gameOptionsFor(parseAscii('P')).entities, ...ways],
      });
      const outcome = { ticks, firstDifference, mayDiffer, message };
      invocation.print(invocation.flag('json') ? JSON.stringify(outcome, null, 2) : `${file}: ${message}`);
      return firstDifference === null ? 0 : 1;
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      const hint = error.message.startsWith('The replay needs')
        ? ' Here, export that from a module given as --config.'
        : '';
      throw new UsageError(`${file}: ${error.message}${hint}`);
    }
  },
};
