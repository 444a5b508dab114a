import type { Body, Probe } from './body.js';
import { ignores } from './footing.js';
import { AREA, GHOST, ONE_WAY, SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import { touchPassing } from './touch.js';
import { fall, rise } from './vertical.js';
import { CARRIED, FLYING, walk } from './walk.js';

/** Whether a piece that moves along this axis is in line with the body. */
const inLine = (body: Body, piece: Piece, sideways: boolean): boolean =>
  sideways
    ? body.y < piece.bottom && body.y + body.height > piece.top
    : body.x < piece.right && body.x + body.width > piece.left;

/** Moves the body along one axis; returns the pixels that it could not go. Being pushed down goes through planks. */
export function shove(probe: Probe, body: Body, sideways: boolean, pixels: number, mode: number): number {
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
        if (!inLine(body, piece, sideways)) return true;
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

/** The pixels by which a piece's move along one axis reaches into the body, with that move's sign. */
function reach(body: Body, piece: Piece, sideways: boolean, by: number): number {
  if (!inLine(body, piece, sideways)) return 0;
  let gap: number;
  if (sideways) gap = by > 0 ? body.x - piece.right : piece.left - body.x - body.width;
  else gap = by > 0 ? body.y - piece.bottom : piece.top - body.y - body.height;
  return gap >= 0 && gap < Math.abs(by) ? (by > 0 ? by - gap : by + gap) : 0;
}

/**
 * Plays the move of the meeting pieces `from` to `to`, which move as one, along one axis. Those in line with the body
 * have no collision meanwhile, so that they cannot block their own push. The others move first, and block a slip.
 */
function play(probe: Probe, body: Body, from: number, to: number, sideways: boolean, by: number): boolean {
  if (by === 0) return true;
  const { meeting } = probe;
  const first = meeting[from]!;
  const standing = first.id === body.platform && body.y + body.height === first.top && inLine(body, first, false);
  const held = first.id === body.grip;
  const dx = sideways ? by : 0;
  let lifted = 0;
  for (let i = from; i < to; i++) {
    const piece = meeting[i]!;
    if (piece.kind === ONE_WAY && !sideways && !ignores(body, piece))
      lifted = Math.max(lifted, -reach(body, piece, sideways, by));
    if (piece.kind === SOLID && !inLine(body, piece, sideways)) piece.shift(dx, by - dx);
    else piece.kind += GHOST;
  }

  const start = sideways ? body.x : body.y;
  let free = true;
  probe.shoving = true;
  // The one that reaches farthest pushes. A body that slips round it may be in the way of another, and must not go to and fro.
  for (let turns = to - from; free; turns--) {
    let pusher: Piece | null = null;
    let pushed = 0;
    for (let i = from; i < to; i++) {
      const piece = meeting[i]!;
      const pixels = piece.kind === SOLID + GHOST ? reach(body, piece, sideways, by) : 0;
      if (Math.abs(pixels) <= Math.abs(pushed)) continue;
      pusher = piece;
      pushed = pixels;
    }
    if (pusher === null) break;
    free = turns > 0 && push(probe, body, pusher, sideways, pushed);
  }
  probe.shoving = false;
  const carried = held || (standing && body.grip === 0 && (sideways || by > 0)) ? by : 0 - lifted;
  const rest = start + carried - (sideways ? body.x : body.y);
  if (free && rest * by > 0 && carried !== 0) {
    if (sideways) walk(probe, body, rest, CARRIED);
    else if (rest > 0) fall(probe, body, rest, false);
    else rise(probe, body, -rest, false);
  }
  for (let i = from; i < to; i++) {
    const piece = meeting[i]!;
    if (piece.kind < GHOST) continue;
    piece.kind -= GHOST;
    piece.shift(dx, by - dx);
  }
  return free;
}

const moveAlike = (a: Piece, b: Piece): boolean => a.owner!.dx === b.owner!.dx && a.owner!.dy === b.owner!.dy;

/** Puts the pieces that meet the body back where they were, and lists them: the one that carries it, then by id. */
function meet(probe: Probe, body: Body): number {
  const { meeting } = probe;
  const carrier = body.grip || body.platform;
  const right = body.x + body.width;
  const feet = body.y + body.height;
  let count = 0;
  // What it holds on to touches it, or lies within it.
  probe.cover(body.x - 1, body.y, right + 1, feet + 1);
  for (let i = 0; i < probe.fixtureCount; i++) {
    const piece = probe.owned[i]!;
    const { dx, dy } = piece.owner!;
    if ((dx === 0 && dy === 0) || piece.mask !== null) continue;
    const carries = piece.id === carrier;
    const near = carries ? 1 : 0;
    const left = body.x + Math.min(dx, 0) - near;
    const top = body.y + Math.min(dy, 0);
    if (!piece.overlaps(left, top, right + Math.max(dx, 0) + near, feet + Math.max(dy, 0) + near)) continue;
    if (piece.kind === AREA && !carries) {
      touchPassing(probe, body, piece);
      continue;
    }
    let at = count++;
    for (; at > 0; at--) {
      const before = meeting[at - 1]!;
      if (!carries && (before.id === carrier || before.id < piece.id)) break;
      meeting[at] = before;
    }
    meeting[at] = piece;
    piece.shift(0 - dx, 0 - dy);
  }
  return count;
}

/**
 * Takes the carry or push of the platforms that moved in the world's last step. False when the body is crushed.
 * Those that meet the body are put back and played in turn, the one that it stands on or holds first. Those with the
 * same move, such as the sides of a cage, are played as one. The rest stay where they ended, so that a platform
 * moving away never blocks one that follows it.
 */
export function ride(probe: Probe, body: Body): boolean {
  const { meeting } = probe;
  const count = meet(probe, body);
  let free = true;
  for (let from = 0, to = 1; from < count; from = to++) {
    for (let i = to; i < count; i++) {
      const piece = meeting[i]!;
      if (!moveAlike(piece, meeting[from]!)) continue;
      meeting.copyWithin(to + 1, to, i);
      meeting[to++] = piece;
    }
    const { dx, dy } = meeting[from]!.owner!;
    // Up before sideways and sideways before down: the rider clears what the platform clears.
    if (!play(probe, body, from, to, dy >= 0, dy >= 0 ? dx : dy)) free = false;
    if (!play(probe, body, from, to, dy < 0, dy < 0 ? dx : dy)) free = false;
  }
  return free;
}
