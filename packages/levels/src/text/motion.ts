import { limits, type MovingBox, type PlatformOptions, type Point, type Rect } from '@surefoot/controller';
import { compact } from '../compact.js';
import { LevelError, quote } from '../level-error.js';
import { type Options, readPoint, type Word } from './words.js';

const readPoints = ({ text, at }: Word, tileSize: number): Point[] =>
  text.split('>').map((point) => readPoint({ text: point, at }, tileSize));

/** Refuses an option without the one that `example` shows. */
function needs(options: Options, key: string, example: string): void {
  const [other = ''] = example.split('=');
  const word = options.word(key);
  if (word && !options.word(other))
    throw new LevelError(word.at, `${key} needs ${other}.`, `Add it, such as ${example}.`);
}

function readPeriod(options: Options, key: string): number | undefined {
  const seconds = options.number(key, -3600, 3600);
  if (seconds === undefined || Math.abs(seconds) >= 0.1) return seconds;
  const fix = 'Give the seconds that one round takes: at least 0.1, or negative to go anticlockwise.';
  throw new LevelError((options.word(key) as Word).at, `${key} is ${seconds}.`, fix);
}

function readOutline(word: Word | undefined, tileSize: number): PlatformOptions['outline'] {
  if (!word || word.text === 'ellipse') return word && 'ellipse';
  if (word.text.split('>').length >= 3) return readPoints(word, tileSize);
  const fix = 'Write outline=ellipse, or three or more corners from its top left, such as outline=0,1>2,0>4,1.';
  throw new LevelError(word.at, `outline is ${quote(word.text)}.`, fix);
}

/** Reads how a platform or zone travels. */
export function readMotion(options: Options, tileSize: number, origin: Point): (box: Rect) => MovingBox {
  const [path, move] = [options.word('path'), options.word('move')];
  if (path && move) throw new LevelError(move.at, 'Both path and move are given.', 'Keep one of them.');
  const route = path ?? move;
  const points = route && readPoints(route, tileSize);
  const pivot = options.word('pivot');
  const rest = {
    name: options.text('name'),
    speed: options.number('speed', 0, limits.speed),
    loop: options.flag('loop'),
    wait: options.number('wait', 0, 3600),
    phase: options.number('phase', 0, 1),
    ease: options.flag('ease'),
    paused: options.flag('paused'),
    orbit: readPeriod(options, 'orbit'),
    pivot: pivot && readPoint(pivot, tileSize),
    swing: options.number('swing', 0, 180),
  };
  needs(options, 'orbit', 'pivot=0,-3');
  needs(options, 'pivot', 'orbit=4');
  needs(options, 'swing', 'orbit=4');
  return (box) => {
    const from = move ? box : origin;
    return compact({ ...box, path: points?.map(({ x, y }) => ({ x: from.x + x, y: from.y + y })), ...rest });
  };
}

/** Reads a platform's shape, its turning, and what it does when it is stood on. */
export function readMechanism(options: Options, tileSize: number): Partial<PlatformOptions> {
  const read = compact({
    outline: readOutline(options.word('outline'), tileSize),
    angle: options.number('angle', -360, 360),
    spin: readPeriod(options, 'spin'),
    tilt: options.number('tilt', 0, 180),
    startWhenStoodOn: options.flag('startWhenStoodOn'),
    crumble: options.number('crumble', 0, 3600),
    returnAfter: options.number('returnAfter', 0, 3600),
  });
  needs(options, 'tilt', 'spin=4');
  needs(options, 'returnAfter', 'crumble=0.5');
  return read;
}
