import {
  type MovingBox,
  type Platform,
  type Point,
  platformOutline,
  type Rect,
  type World,
  type Zone,
} from '@surefoot/controller';
import type { Bitmap, Color } from '../art/bitmap.js';
import { frameAt, hash, wrap } from '../art/noise.js';
import { clay, fixtures, ice } from '../art/sprites/fixtures.js';
import { particles } from '../art/sprites/particles.js';
import { red, steel, wood } from '../art/sprites/things.js';
import { centred, type Pen } from './pen.js';
import { drawBelt } from './scenery.js';
import { drawShaped, isShaped } from './shaped.js';
import { between, boxBetween, common, eachCell, middleOf, overlap, widened } from './view.js';

function drawTrack(pen: Pen, from: Point, to: Point): void {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const box = { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width: Math.abs(across), height: Math.abs(down) };
  if (!overlap(widened(box, 4 * pen.view.grain), pen.view)) return;
  const links = Math.min(400, Math.round(Math.hypot(across, down) / pen.view.grain / 6));
  for (let link = 1; link < links; link++) {
    const at = { x: Math.round(from.x + (across * link) / links), y: Math.round(from.y + (down * link) / links) };
    pen.sprite(frameAt(fixtures.pathLink, 0), at, { anchor: centred, opacity: 0.8 });
  }
  for (const end of [from, to]) pen.sprite(frameAt(fixtures.pathEnd, 0), end, { anchor: centred });
}

/** Shows where a box will go, as a chain through its middle. */
function drawPath(pen: Pen, { x, y, width, height, path, loop }: MovingBox): void {
  if (!path?.length) return;
  const stops = [{ x, y }, ...path, ...(loop ? [{ x, y }] : [])].map((stop) => middleOf({ ...stop, width, height }));
  stops.reduce((from, to) => {
    drawTrack(pen, from, to);
    return to;
  });
}

/** Shows what a box on an orbit hangs from. On a path the pivot travels too, and is not shown. */
function drawArm(pen: Pen, { options }: Platform | Zone, box: Rect): void {
  const { pivot, path } = options;
  const { x, y } = middleOf(options);
  if (pivot && !path?.length) drawTrack(pen, { x: x + pivot.x, y: y + pivot.y }, middleOf(box));
}

function platformColors({ options: { oneWay, surface, crumble } }: Platform): readonly Color[] {
  if (crumble !== undefined) return clay;
  if (surface?.launch || surface?.bounce) return red;
  return (surface?.friction ?? 1) < 1 ? ice : oneWay ? wood : steel;
}

/** Dots where a crumbled platform will come back. */
function drawAbsence(pen: Pen, platform: Platform, box: Rect): void {
  const { grain } = pen.view;
  const corners = platformOutline({ ...box, options: platform.options, angle: platform.angle });
  corners.forEach((from, i) => {
    const to = corners[(i + 1) % corners.length] as Point;
    const dots = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / grain / 4);
    for (let dot = 0; dot < dots; dot++)
      pen.fill({ ...between(from, to, dot / dots), width: grain, height: grain }, 0xffffff, 0.55);
  });
}

function platformPicture({ options: { oneWay, surface, crumble } }: Platform): Bitmap {
  if (crumble !== undefined) return frameAt(fixtures.crumblingPlatform, 0);
  if (surface?.launch || surface?.bounce) return frameAt(fixtures.springPlatform, 0);
  if ((surface?.friction ?? 1) < 1) return frameAt(fixtures.icePlatform, 0);
  return frameAt(oneWay ? fixtures.oneWayPlatform : fixtures.solidPlatform, 0);
}

/** Draws platforms and their paths, but for those that `isPictured` says are drawn elsewhere. */
export function drawPlatforms(
  pen: Pen,
  world: World,
  alpha: number,
  seconds: number,
  isPictured: (platform: Platform) => boolean,
): void {
  const { platforms } = world;
  for (const platform of platforms) {
    drawPath(pen, platform.options);
    drawArm(pen, platform, boxBetween(platform, alpha));
  }
  for (const platform of platforms) {
    const { state, options } = platform;
    const steady = boxBetween(platform, alpha);
    const shake = state === 'crumbling' ? (Math.floor(seconds * 24) % 2 ? 1 : -1) * pen.view.grain : 0;
    const box = { ...steady, x: steady.x + shake };
    const reach = isShaped(platform) ? Math.max(box.width, box.height) : 0;
    if (!overlap(widened(box, reach), pen.view) || isPictured(platform)) continue;
    if (state === 'gone') {
      if (options.returnAfter !== 0) drawAbsence(pen, platform, box);
    } else if (isShaped(platform)) drawShaped(pen, platform, box, alpha, platformColors(platform));
    else {
      pen.panel(platformPicture(platform), box);
      if (options.surface?.conveyor) drawBelt(pen, box, options.surface.conveyor, seconds);
    }
  }
}

/** Draws the haze of gravity zones, and the arrows that drift in it. It belongs behind the ground. */
export function drawGravity(pen: Pen, world: World, alpha: number, seconds: number): void {
  const { grain } = pen.view;
  for (const zone of world.zones) {
    const { gravityScale = 1, gravityDirection } = zone.options;
    const box = boxBetween(zone, alpha);
    if ((gravityScale === 1 && !gravityDirection) || !overlap(box, pen.view)) continue;
    const haze = gravityDirection ? 0x20c9a0 : gravityScale < 1 ? 0x9a6cff : 0xff4070;
    const pull = gravityDirection ?? (gravityScale < 1 ? 'up' : 'down');
    const [way, sideways] = [pull === 'up' || pull === 'left' ? -1 : 1, pull === 'left' || pull === 'right'];
    pen.fill(box, haze, 0.24);
    for (const x of [box.x, box.x + box.width - grain]) pen.fill({ ...box, x, width: grain }, 0xffffff, 0.6);
    const side = 24 * grain;
    eachCell(common(box, widened(pen.view, side)), box, side, (column, row) => {
      const progress = wrap(hash(column, row, 2) + seconds * 0.7 * way, 1);
      const aside = 0.15 + hash(column, row) * 0.5;
      const [across, down] = sideways ? [progress, aside + 0.2] : [aside, progress];
      const at = { x: box.x + (column + across) * side, y: box.y + (row + down) * side };
      if (at.x + 3 * grain > box.x + box.width || at.y > box.y + box.height) return;
      const picture = frameAt(sideways ? fixtures.leftChevron : particles.chevron, 0);
      pen.sprite(picture, at, { [sideways ? 'scaleX' : 'scaleY']: -way, opacity: Math.sin(progress * Math.PI) });
    });
  }
}

function drawLava(pen: Pen, box: Rect, seconds: number): void {
  const crest = frameAt(fixtures.lavaTop, seconds * 6);
  const { grain } = pen.view;
  const [y, height] = [box.y - 2 * grain, Math.min(box.height + 2 * grain, crest.height * grain)];
  for (const reach of [5, 11]) pen.fill({ ...box, y: y - reach * grain, height: (reach + 3) * grain }, 0xff4020, 0.13);
  pen.tile(crest, { ...box, y, height });
  pen.tile(frameAt(fixtures.lavaBody, 0), { ...box, y: y + height, height: box.y + box.height - y - height });
  for (const depth of [12, 24])
    pen.fill({ ...box, y: box.y + depth * grain, height: box.height - depth * grain }, 0x6b1030, 0.25);
}

function isSaw({ width, height, options }: Zone): boolean {
  return options.hazard?.cause !== 'lava' && Math.abs(width - height) <= width / 4;
}

/** Draws hazard and ladder zones. A map's own art shows the still ones, so `showsStill` is false under it. */
export function drawZones(pen: Pen, world: World, alpha: number, seconds: number, showsStill: boolean): void {
  const { grain } = pen.view;
  for (const zone of world.zones) {
    const { hazard, tag } = zone.options;
    if (hazard) drawPath(pen, zone.options);
    const box = boxBetween(zone, alpha);
    if (hazard) drawArm(pen, zone, box);
    if (!overlap(widened(box, 16 * grain), pen.view)) continue;
    if (!showsStill && !zone.options.path && !zone.options.orbit) continue;
    if (tag === 'ladder') pen.tile(frameAt(fixtures.ladder, 0), box);
    if (hazard && isSaw(zone)) {
      const size = Math.max(1, Math.round(box.width / grain / 16));
      pen.sprite(frameAt(fixtures.saw, seconds * 20), middleOf(box), { anchor: centred, scaleX: size, scaleY: size });
    } else if (hazard) {
      drawLava(pen, box, seconds);
    }
  }
}
