import {
  type Entity,
  type Hazard,
  limits,
  type PlatformOptions,
  type Point,
  type Rect,
  type Surface,
  type ZoneOptions,
} from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import { LevelError, type LevelPlace, quote } from '../level-error.js';
import { maxCoinValue } from '../playable.js';
import { writtenLinks } from '../rooms/links.js';
import { readMechanism, readMotion } from './motion.js';
import { Options, readPoint, readSize, readValue, type Word } from './words.js';

/** All that a level holds beside its cells. */
export interface Things {
  readonly spawns: { readonly point: Point; readonly at: LevelPlace }[];
  readonly platforms: PlatformOptions[];
  readonly zones: ZoneOptions[];
  readonly entities: Entity[];
}

/** Adds one thing, given the top left corner of its cell. */
export type Placer = (things: Things, corner: Point, at: LevelPlace) => void;

/** What turns a line's cells into the level's pixels. */
export interface Frame {
  readonly tileSize: number;
  readonly origin: Point;
}

const boxKinds = ['platform', 'block', 'hazard', 'gravity', 'trigger', 'water', 'wind'];
export const thingKinds = ['spawn', 'coin', 'checkpoint', 'goal', 'target', ...boxKinds, 'entity'];

export function readSurface(options: Options): Surface | undefined {
  return unlessEmpty(
    compact({
      friction: options.number('friction', 0, 100),
      conveyor: options.number('conveyor', -limits.speed, limits.speed),
      bounce: options.number('bounce', 0, 1),
      launch: options.number('launch', 0, limits.speed),
    }),
  );
}

export function readHazard(options: Options): Hazard {
  return compact({ cause: options.text('cause'), hurt: options.flag('hurt') });
}

function readFlow(word: Word | undefined): Point | undefined {
  if (!word) return undefined;
  const speeds = word.text.split(',').map(readValue);
  const [x, y] = speeds.map((speed) => (typeof speed === 'number' && Math.abs(speed) <= limits.speed ? speed : null));
  if (speeds.length === 2 && typeof x === 'number' && typeof y === 'number') return { x, y };
  const fix = `Write two speeds in px/s, to the right and down, such as flow=40,0 (at most ${limits.speed}).`;
  throw new LevelError(word.at, `flow is ${quote(word.text)}.`, fix);
}

function readDirection(word: Word | undefined): ZoneOptions['gravityDirection'] {
  const direction = (['down', 'up', 'left', 'right'] as const).find((way) => way === word?.text);
  if (!word || direction) return direction;
  throw new LevelError(word.at, `direction is ${quote(word.text)}.`, 'Write down, up, left or right.');
}

function readBox(kind: Word, size: Pick<Rect, 'width' | 'height'>, options: Options, frame: Frame): Placer {
  const moving = readMotion(options, frame.tileSize, frame.origin);
  if (kind.text === 'platform' || kind.text === 'block') {
    const traits = compact({ oneWay: options.flag('oneWay'), surface: readSurface(options) });
    const mechanism = readMechanism(options, frame.tileSize);
    options.refuseRest(`A ${kind.text}`);
    return (things, corner) => things.platforms.push({ ...moving({ ...corner, ...size }), ...traits, ...mechanism });
  }
  const fluid = kind.text === 'water' || kind.text === 'wind';
  const traits = compact({
    hazard: kind.text === 'hazard' ? readHazard(options) : undefined,
    gravityScale: kind.text === 'gravity' ? options.number('scale', 0, 100) : undefined,
    gravityDirection: kind.text === 'gravity' ? readDirection(options.word('direction')) : undefined,
    tag: fluid ? kind.text : options.text('tag'),
    flow: fluid ? readFlow(options.word('flow')) : undefined,
  });
  options.refuseRest(`A ${kind.text} zone`);
  if (kind.text === 'gravity' && traits.gravityScale === undefined && !traits.gravityDirection) {
    throw new LevelError(
      kind.at,
      'This gravity zone has no scale or direction.',
      'Add one, such as scale=0.5 or direction=up.',
    );
  }
  if (kind.text === 'wind' && !traits.flow) {
    throw new LevelError(kind.at, 'This wind has no flow.', 'Add one, such as flow=0,-120 for an updraught.');
  }
  return (things, corner) => things.zones.push({ ...moving({ ...corner, ...size }), ...traits });
}

/**
 * Reads `KIND [PLACE] [SIZE] [OPTIONS]`. A line of [entities] has a place; a line of [legend] has none,
 * because the map gives it.
 */
export function readThing(words: readonly Word[], frame: Frame, placed: boolean): { place: Placer; corner: Point } {
  const { tileSize, origin } = frame;
  const [kind, ...rest] = words as [Word, ...Word[]];
  if (!thingKinds.includes(kind.text)) {
    const fix = `Use ${thingKinds.slice(0, -1).join(', ')}, or "entity ${kind.text}" for a kind of your own.`;
    throw new LevelError(kind.at, `Unknown entity ${quote(kind.text)}.`, fix);
  }
  const type = kind.text === 'entity' ? (rest.shift()?.text ?? '') : kind.text;
  if (!/^\p{L}[^=,"]*$/u.test(type)) {
    throw new LevelError(kind.at, 'This entity has no type.', 'Name one after the word, such as "entity slime".');
  }
  const offset = placed ? readPoint(rest.shift() ?? { text: '', at: kind.at }, tileSize) : { x: 0, y: 0 };
  const corner = { x: origin.x + offset.x, y: origin.y + offset.y };
  const sized = /^[\d.+-]/.test(rest[0]?.text ?? '');
  const size = sized ? readSize(rest.shift() as Word, tileSize) : { width: tileSize, height: tileSize };
  const options = new Options(rest);

  if (boxKinds.includes(kind.text)) return { corner, place: readBox(kind, size, options, frame) };
  if (kind.text === 'spawn') {
    if (rest[0]) throw new LevelError(rest[0].at, 'A spawn has no options.', 'Remove them.');
    return {
      corner,
      place: (things, { x, y }, at) => things.spawns.push({ point: { x: x + tileSize / 2, y: y + tileSize }, at }),
    };
  }
  const value = type === 'coin' ? options.number('value', 0, maxCoinValue) : undefined;
  const worth: Entity['properties'] = value === undefined ? {} : { value };
  const name = options.text('name');
  const properties = { ...worth, ...options.rest() };
  const id = typeof properties.id === 'string' || typeof properties.id === 'number' ? properties.id : undefined;
  const traits = compact({
    name,
    properties: unlessEmpty(properties),
    id,
    links: unlessEmpty(writtenLinks(properties)),
  });
  // An entity of any size stands on the bottom middle of its cell.
  const [shiftX, shiftY] = [(tileSize - size.width) / 2, tileSize - size.height];
  return {
    corner,
    place: (things, { x, y }) => things.entities.push({ type, x: x + shiftX, y: y + shiftY, ...size, ...traits }),
  };
}
