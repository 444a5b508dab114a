import type { Body, Probe } from './body.js';
import { ignores } from './footing.js';
import { AREA, GHOST, SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import { touchPassing } from './touch.js';
import { fall, rise } from './vertical.js';
import { CARRIED, FLYING, walk } from './walk.js';

const besideX = (body: Body, piece: Piece): boolean => body.x < piece.right && body.x + body.width > piece.left;
const besideY = (body: Body, piece: Piece): boolean => body.y < piece.bottom && body.y + body.height > piece.top;

/** Moves the body along one axis; returns the pixels that it could not go. Being pushed down goes through planks. */
function shove(probe: Probe, body: Body, sideways: boolean, pixels: number, mode: number): number {
  if (sideways) return walk(probe, body, pixels, mode);
  if (pixels < 0) return rise(probe, body, -pixels, false);
  const { passPlanks } = body;
  body.passPlanks = true;
  const rest = fall(probe, body, pixels, true);
  body.passPlanks = passPlanks;
  return rest;
}

/** Pushes the body ahead of a solid platform, round a corner if need be. False when it has nowhere to go. */
function push(probe: Probe, body: Body, piece: Piece, sideways: boolean, pixels: number): boolean {
  const clearAt = (sideways ? body.x : body.y) + pixels;
  if (shove(probe, body, sideways, pixels, CARRIED) === 0) return true;
  const { x, y } = body;
  for (let far = 1; far <= probe.slipDistance; far++) {
    for (let side = 0, way = sideways ? -1 : body.facing; side < 2; side++, way = -way) {
      if (shove(probe, body, !sideways, far * way, FLYING) === 0) {
        if (!(sideways ? besideY(body, piece) : besideX(body, piece))) return true;
        // A slip along a slope moves the body on both axes, so what is left of the push is measured anew.
        const rest = clearAt - (sideways ? body.x : body.y);
        if (rest * pixels <= 0 || shove(probe, body, sideways, rest, FLYING) === 0) return true;
      }
      body.x = x;
      body.y = y;
    }
  }
  return false;
}

/** Plays one platform's move along one axis. It has no collision meanwhile, so that it cannot block its own push. */
function play(probe: Probe, body: Body, piece: Piece, sideways: boolean, by: number): boolean {
  if (by === 0) return true;
  const { kind } = piece;
  const feet = body.y + body.height;
  const riding = piece.id === body.platform && feet === piece.top && besideX(body, piece);
  const inLine = sideways ? besideY(body, piece) : besideX(body, piece);
  let gap: number;
  if (sideways) gap = by > 0 ? body.x - piece.right : piece.left - body.x - body.width;
  else gap = by > 0 ? body.y - piece.bottom : piece.top - feet;
  const pixels = inLine && gap >= 0 && gap < Math.abs(by) ? (by > 0 ? by - gap : by + gap) : 0;

  let free = true;
  piece.kind = GHOST;
  if (pixels !== 0 && kind === SOLID) free = push(probe, body, piece, sideways, pixels);
  else if (pixels < 0 && !sideways && !ignores(body, piece)) rise(probe, body, -pixels, false);
  else if (riding && sideways) walk(probe, body, by, CARRIED);
  else if (riding && by > 0) fall(probe, body, by, false);
  piece.kind = kind;
  piece.shift(sideways ? by : 0, sideways ? 0 : by);
  return free;
}

/**
 * Takes the carry or push of the platforms that moved in the world's last step. False when the body is crushed.
 * Those that meet the body are put back and played one by one, the ridden one first. The rest stay where they
 * ended, so that a platform moving away never blocks one that follows it.
 */
export function ride(probe: Probe, body: Body): boolean {
  const { meeting } = probe;
  const right = body.x + body.width;
  const feet = body.y + body.height;
  probe.cover(body.x, body.y, right, feet + 1);
  let count = 0;
  for (let i = 0; i < probe.ownedCount; i++) {
    const piece = probe.owned[i]!;
    const { dx, dy } = piece.owner!;
    if (dx === 0 && dy === 0) continue;
    const ridden = piece.id === body.platform;
    const bottom = feet + Math.max(dy, 0) + (ridden ? 1 : 0);
    if (!piece.overlaps(body.x + Math.min(dx, 0), body.y + Math.min(dy, 0), right + Math.max(dx, 0), bottom)) continue;
    if (piece.kind === AREA) {
      touchPassing(probe, body, piece);
      continue;
    }
    let at = count++;
    for (; at > 0; at--) {
      const before = meeting[at - 1]!;
      if (!ridden && (before.id === body.platform || before.id < piece.id)) break;
      meeting[at] = before;
    }
    meeting[at] = piece;
    piece.shift(0 - dx, 0 - dy);
  }

  let free = true;
  for (let i = 0; i < count; i++) {
    const piece = meeting[i]!;
    const { dx, dy } = piece.owner!;
    // Up before sideways and sideways before down: the rider clears what the platform clears.
    if (!play(probe, body, piece, dy >= 0, dy >= 0 ? dx : dy)) free = false;
    if (!play(probe, body, piece, dy < 0, dy < 0 ? dx : dy)) free = false;
  }
  return free;
}
