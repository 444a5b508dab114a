import { toWorld, turnBox } from '../world/direction.js';
import type { Context } from './context.js';
import type { Env } from './env.js';

function within(c: Context, env: Env, id: number): boolean {
  const { x, y, width, height } = c.gravity === 'down' ? c : turnBox(toWorld, c.gravity, c);
  return env.world.fixtures.byId.get(id)?.piece.overlaps(x, y, x + width, y + height) === true;
}

function unchanged(c: Context, env: Env): boolean {
  const { touched, touchedCount } = env.probe;
  if (touchedCount !== c.zones.length) return false;
  for (let i = 0; i < touchedCount; i++) {
    if (!c.zones.includes(touched[i]!) || !within(c, env, touched[i]!)) return false;
  }
  return true;
}

function signalChanges(c: Context, env: Env): void {
  const touched = env.probe.touched.slice(0, env.probe.touchedCount).sort((a, b) => a - b);
  const inside = touched.filter((id) => within(c, env, id));
  const report = (type: string, zone: number): void =>
    env.signal(type, { zone, name: env.world.fixtures.byId.get(zone)?.record.options.name });
  for (const id of c.zones) if (!inside.includes(id)) report('exited', id);
  for (const id of touched) {
    if (c.zones.includes(id)) continue;
    report('entered', id);
    if (!inside.includes(id)) report('exited', id);
  }
  c.zones = inside;
}

/** Signals the zones entered and left on this tick. One that was crossed within the tick gives both signals. */
export function crossZones(c: Context, env: Env): void {
  if (!unchanged(c, env)) signalChanges(c, env);
}
