import type { Inspector } from '@surefoot/inspector';
import { isInLevel, screenOf } from '../shell/machine.js';
import type { OpenTool, ToolHost } from '../shell/tools/tool.js';
import { openBridge } from './bridge.js';
import { demoCode, testSetup } from './kinds.js';

/** The inspector is mounted once. While its panel is closed it goes on recording, so it opens again as it was. */
let inspector: Inspector | undefined;
/** The visit that the panel's own button ends. */
let visit: ToolHost;

async function mount({ session, app }: ToolHost): Promise<Inspector> {
  const { mountInspector } = await import('@surefoot/inspector');
  // It may have been opened again while the code was loading.
  if (inspector) return inspector;
  inspector = mountInspector(session.game, {
    loop: session.loop,
    overlay: {
      canvas: session.renderer.stage.canvas,
      view: () => (isInLevel(screenOf(app)) ? session.renderer.view : undefined),
    },
    actors: [app],
    recordings: demoCode,
    testSetup,
    closing: 'hide',
    onClose: () => visit.close(),
  });
  session.on('loaded', () => inspector?.watch(session.game));
  return inspector;
}

/** Opens Surefoot's inspector or, for `?inspect=xstate` and `?inspect=stately`, one of XState's. */
export async function open(host: ToolHost): Promise<OpenTool> {
  const { argument } = host;
  if (argument === 'xstate' || argument === 'stately') return openBridge(host, argument);
  visit = host;
  const mounted = await mount(host);
  mounted.show();
  return {
    dispose() {
      if (visit === host) mounted.hide();
    },
  };
}
