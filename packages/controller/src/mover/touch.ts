import type { Hazard } from '../level/level.js';
import type { Body, Probe } from './body.js';
import type { Piece } from '../collision/piece.js';

/** Keeps the worse hazard. Equal ones go by name, so that the order of the pieces does not matter. */
function suffer(probe: Probe, hazard: Hazard): void {
  const worst = probe.harm;
  if (worst === null || (!hazard.hurt === !worst.hurt ? (hazard.cause ?? '') < (worst.cause ?? '') : !hazard.hurt)) {
    probe.harm = hazard;
  }
}

/** How far the hurt box lies inside the body. At least one pixel of it is always left. */
export function hurtInset(probe: Probe, body: Body): number {
  return Math.min(probe.hurtInset, (Math.min(body.width, body.height) - 1) >> 1);
}

function noteZone(probe: Probe, id: number): void {
  for (let i = 0; i < probe.touchedCount; i++) if (probe.touched[i] === id) return;
  probe.touched[probe.touchedCount++] = id;
}

/** Moves the body in a straight line that is known to be free, and notes every hazard and zone on the way. */
export function advance(probe: Probe, body: Body, dx: number, dy: number): void {
  const left = body.x + Math.min(dx, 0);
  const top = body.y + Math.min(dy, 0);
  const right = body.x + body.width + Math.max(dx, 0);
  const bottom = body.y + body.height + Math.max(dy, 0);
  body.x += dx;
  body.y += dy;
  probe.cover(left, top, right, bottom);
  if (probe.areaCount === 0) return;
  const inset = hurtInset(probe, body);
  for (let i = 0; i < probe.areaCount; i++) {
    const area = probe.areas[i]!;
    if (area.id !== 0 && area.overlaps(left, top, right, bottom)) noteZone(probe, area.id);
    if (area.hazard && area.overlaps(left + inset, top + inset, right - inset, bottom - inset))
      suffer(probe, area.hazard);
  }
}

/** Notes a zone that moved so far in one step that it could have jumped over the body. */
export function touchPassing(probe: Probe, body: Body, zone: Piece): void {
  const { dx, dy } = zone.owner!;
  const steps = Math.ceil(Math.max(Math.abs(dx) / (zone.right - zone.left), Math.abs(dy) / (zone.bottom - zone.top)));
  const inset = hurtInset(probe, body);
  for (let step = 1; step < steps; step++) {
    const left = body.x + (((dx * step) / steps) | 0);
    const top = body.y + (((dy * step) / steps) | 0);
    const right = left + body.width;
    const bottom = top + body.height;
    if (zone.overlaps(left, top, right, bottom)) noteZone(probe, zone.id);
    if (zone.hazard && zone.overlaps(left + inset, top + inset, right - inset, bottom - inset))
      suffer(probe, zone.hazard);
  }
}

export function holdsMiddle(zone: Piece, body: Body): boolean {
  const x = 2 * body.x + body.width;
  const y = 2 * body.y + body.height;
  return x >= 2 * zone.left && x <= 2 * zone.right && y >= 2 * zone.top && y <= 2 * zone.bottom;
}

/** The newest gravity zone that holds the body's middle. */
export function gravityZone(probe: Probe, body: Body): Piece | null {
  let found: Piece | null = null;
  for (let i = 0; i < probe.fixtureCount; i++) {
    const zone = probe.owned[i]!;
    if (zone.owner!.gravityScale === undefined || (found !== null && found.id > zone.id)) continue;
    if (holdsMiddle(zone, body)) found = zone;
  }
  return found;
}
