import { check } from './check/check.js';
import type { Command } from './command.js';
import { convert } from './convert.js';
import { info } from './info.js';
import { render } from './render.js';
import { replay } from './replay.js';

export const commands: Readonly<Record<string, Command>> = {
  info,
  check,
  render,
  convert,
  replay,
};
