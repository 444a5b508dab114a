#!/usr/bin/env node
import { run } from './run.js';

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code === 'EPIPE' || code === 'ERR_STREAM_DESTROYED') return;
  console.error(`surefoot: Standard output could not be written (${code ?? message}).`);
  process.exit(2);
});
// Only progress and errors go there, and there is nowhere left to tell of their loss.
process.stderr.on('error', () => {});
process.exitCode = await run(process.argv.slice(2), console);
