/** Hears each call that the host makes, after it took effect. Recorders and inspectors use it. */
export type Tap = (source: object, method: string, args: readonly unknown[]) => void;

/** Tells each tap of a call. A tap may add or remove taps meanwhile, so several are told from a copy. */
export function tell(taps: readonly Tap[], source: object, method: string, args: readonly unknown[]): void {
  if (taps.length === 1) taps[0]!(source, method, args);
  else for (const tap of taps.slice()) tap(source, method, args);
}
