import { type Browser, chromium } from 'playwright-core';
import { findProgram } from './programs.js';

/** Starts the browser that `CHROMIUM` names, or the Chromium or Chrome on the PATH. */
export function launchChromium(args: string[] = []): Promise<Browser> {
  const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: ['--disable-quic', ...args] });
}
