import * as abilities from '@surefoot/controller/abilities';
import { door, gem, key, walker } from '@surefoot/levels';
import { isInLevel, screenOf } from '../shell/machine.js';
import type { OpenTool, ToolHost } from '../shell/tools/tool.js';
import { openBridge } from './bridge.js';

/** How an exported test gets the code of the demo's levels. */
const testSetup = `import * as shipped from '@surefoot/controller/abilities';
import { door, gem, key, walker } from '@surefoot/levels';

const abilities = Object.values(shipped);
const entities = [gem(), walker(), key(), door()];`;

/** Opens Surefoot's inspector or, for `?inspect=xstate` and `?inspect=stately`, one of XState's. */
export async function open(host: ToolHost): Promise<OpenTool> {
  const { session, argument } = host;
  if (argument === 'xstate' || argument === 'stately') return openBridge(host, argument);
  const { mountInspector } = await import('@surefoot/inspector');
  const inspector = mountInspector(session.game, {
    loop: session.loop,
    overlay: {
      canvas: session.renderer.stage.canvas,
      view: () => (isInLevel(screenOf(host.app)) ? session.renderer.view : undefined),
    },
    actors: [host.app],
    recordings: { abilities: Object.values(abilities), entities: [gem(), walker(), key(), door()] },
    testSetup,
    onClose: () => host.close(),
  });
  const stop = session.on('loaded', () => inspector.watch(session.game));
  return {
    dispose() {
      stop();
      inspector.unmount();
    },
  };
}
