import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Browser, launch } from 'puppeteer-core';
import { findProgram } from './programs.js';

/** On Linux, Firefox has no WebGL without a display. This starts one that shows nowhere, on a free number. */
async function startDisplay(): Promise<{ name: string; stop: () => void }> {
  const flags = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x900x24'];
  const server = spawn(findProgram('XVFB', ['Xvfb']), flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, stop: () => server.kill() };
}

/**
 * Starts the browser that `FIREFOX` names, or the Firefox on the PATH. Playwright drives only its own build of Firefox,
 * so this is Puppeteer, over WebDriver BiDi.
 */
export async function launchFirefox(): Promise<{ browser: Browser; close: () => Promise<void> }> {
  const executablePath = findProgram('FIREFOX', ['firefox-esr', 'firefox']);
  const display = process.platform === 'linux' ? await startDisplay() : undefined;
  try {
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      headless: !display,
      env: { ...process.env, ...(display && { DISPLAY: display.name, MOZ_ENABLE_WAYLAND: '0' }) },
      defaultViewport: { width: 1280, height: 720 },
      extraPrefsFirefox: { 'webgl.force-enabled': true },
      timeout: 120_000,
    });
    return { browser, close: () => browser.close().finally(display?.stop) };
  } catch (error) {
    display?.stop();
    throw error;
  }
}
