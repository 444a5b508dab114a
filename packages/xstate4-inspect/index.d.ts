// Only what Surefoot uses. The package's own declarations would bring in those of XState 4.

export interface DevTools {
  register(service: object): void;
}

export function createDevTools(): DevTools;

export function inspect(options: {
  url?: string;
  iframe: HTMLIFrameElement | false;
  devTools: DevTools;
}): { disconnect(): void } | undefined;

export function createWindowReceiver(): {
  subscribe(listener: (event: unknown) => void): void;
  send(event: object): void;
};
