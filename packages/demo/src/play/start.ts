import type { LevelDocument } from '@surefoot/levels';
import { NoWebGLError } from '../render/screen.js';
import { element } from './dom.js';
import { Session } from './session.js';

/** `frozen` draws the game with no time passing, and `hidden` does not even draw it. */
export type Pace = 'running' | 'frozen' | 'hidden';

/**
 * Starts a session that runs on the page's animation frames, and is `window.surefoot` in the console.
 * Without WebGL it says so in the stage, and returns undefined.
 */
export function startSession(stage: HTMLElement, level: LevelDocument, pace: () => Pace): Session | undefined {
  let session: Session;
  try {
    session = new Session(stage, level);
  } catch (error) {
    if (!(error instanceof NoWebGLError)) throw error;
    const advice = 'Turn on hardware acceleration in its settings, or try another browser.';
    const message = element('p', 'no-webgl', `Surefoot needs WebGL, which this browser does not offer. ${advice}`);
    message.setAttribute('role', 'alert');
    stage.append(message);
    return undefined;
  }
  Object.assign(window, { surefoot: session });
  let [clock, lastTime] = [0, 0];
  requestAnimationFrame(function frame(time) {
    requestAnimationFrame(frame);
    if (pace() === 'running') clock += time - lastTime;
    lastTime = time;
    if (pace() === 'hidden') session.controls.poll();
    else session.loop.frame(clock);
  });
  return session;
}
