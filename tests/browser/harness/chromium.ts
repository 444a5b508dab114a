import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

/** Starts the browser that `CHROMIUM` names, or the Chromium or Chrome on the PATH. */
export function launchChromium(args: string[] = []): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('No chromium is on the PATH. Install it, or set CHROMIUM to its program.');
  return chromium.launch({ executablePath, args: ['--disable-quic', ...args] });
}
