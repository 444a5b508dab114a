import type { OpenTool, ToolHost } from '../shell/tools/tool.js';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** The page that `&receiver=` names. It must be on this computer, so that a link cannot put any site inside the game. */
function ownReceiver(): string | undefined {
  const given = new URLSearchParams(location.search).get('receiver');
  if (given === null) return undefined;
  const url = new URL(given, location.href);
  if (/^https?:$/.test(url.protocol) && LOOPBACK.includes(url.hostname)) return url.href;
  throw new Error(`The receiver "${given}" must be an http address on localhost.`);
}

/** Shows one of XState's own inspectors in a frame beside the game. */
export async function openBridge({ session, element }: ToolHost, name: 'xstate' | 'stately'): Promise<OpenTool> {
  const url = ownReceiver();
  const connect =
    name === 'xstate'
      ? (await import('@surefoot/inspector/xstate')).connectXStateInspect
      : (await import('@surefoot/inspector/stately')).connectStatelyInspect;
  const iframe = Object.assign(document.createElement('iframe'), { title: 'XState inspector' });
  iframe.style.cssText = 'display: block; width: 100%; height: 100%; border: 0';
  element.append(iframe);
  const { game } = session;
  const bridge = await connect(game, { url, iframe });
  if (game !== session.game) bridge.watch(session.game);
  const stop = session.on('loaded', () => bridge.watch(session.game));
  return {
    dispose() {
      stop();
      bridge.disconnect();
    },
  };
}
