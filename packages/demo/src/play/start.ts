import type { LevelDocument } from '@surefoot/levels';
import { NoWebGLError } from '../render/gpu/screen.js';
import { element } from './dom.js';
import { type LoadOptions, Session } from './session.js';

/**
 * Starts a session that runs on the page's animation frames, and is `window.surefoot` in the console.
 * Without WebGL it says so in the stage, and returns undefined.
 */
export function startSession(stage: HTMLElement, level: LevelDocument, options?: LoadOptions): Session | undefined {
  let session: Session;
  try {
    session = new Session(stage, level, options);
  } catch (error) {
    if (!(error instanceof NoWebGLError)) throw error;
    const advice = 'Turn on hardware acceleration in its settings, or try another browser.';
    const message = element('p', 'no-webgl', `Surefoot needs WebGL, which this browser does not offer. ${advice}`);
    message.setAttribute('role', 'alert');
    stage.append(message);
    return undefined;
  }
  Object.assign(window, { surefoot: session });
  requestAnimationFrame(function frame(time) {
    requestAnimationFrame(frame);
    session.loop.frame(time);
  });
  return session;
}
