import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { UsageError } from './command.js';

/** Writes a whole file or nothing, and never over the file that it was made from. */
export async function writeOutput(path: string, content: string | Uint8Array, source: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  if (target === (await realpath(source).catch(() => source))) {
    throw new UsageError(`${path} is the file being read. Choose another name with --out.`);
  }
  // Renaming over a device such as /dev/stdout would replace it.
  const direct = (await stat(target).catch(() => undefined))?.isFile() === false;
  const draft = direct ? path : `${target}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content);
    if (!direct) await rename(draft, target);
  } catch (error) {
    if (!direct) await rm(draft, { force: true }).catch(() => undefined);
    const { code } = error as NodeJS.ErrnoException;
    throw new UsageError(`${path} could not be written (${code}). Check that its folder exists and is writable.`);
  }
}
