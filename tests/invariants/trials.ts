import { type Level, type PlatformOptions, presets, scaleTuning, type ZoneOptions } from '@surefoot/controller';
import { type Setup, stage, type Staging, type Step } from '@surefoot/scenarios';
import fc from 'fast-check';
import { cellsOf, legendFor, OTHER_CELLS, PLAIN_CELLS } from './palette.js';

// Lengths are drawn for 16 px tiles, and scaled to the trial's tile size afterwards.
const COLUMNS = 10;
const ROWS = 8;

const int = (min: number, max: number) => fc.integer({ min, max });
const fraction = (min: number, max: number) => int(min * 1000, max * 1000).map((n) => n / 1000);
const weighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof({ withCrossShrink: true }, ...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const rarely = <T>(arbitrary: fc.Arbitrary<T>, odds = 4) =>
  weighted([odds - 1, fc.constant(undefined)], [1, arbitrary]);
const pair = (x: fc.Arbitrary<number>, y = x) => fc.record({ x, y });
/** Half are on the grid of half cells, so that edges line up and ties come about. */
const span = (least: number, most: number) =>
  weighted([1, int(Math.ceil(least / 8), most / 8).map((halves) => 8 * halves)], [1, fraction(least, most)]);
const place = pair(span(0, 16 * COLUMNS), span(0, 16 * ROWS));
const speed = (usual: number) => weighted([6, fraction(0, usual)], [1, fraction(0, 12 * usual)]);
const velocity = weighted([4, pair(fraction(-500, 500))], [1, pair(fraction(-6000, 6000))]);

const character = weighted(
  [3, fc.constantFrom(...PLAIN_CELLS.split(''))],
  [3, fc.constantFrom(...OTHER_CELLS.split(''))],
);
/** A line of like cells, level, upright or slanting, so that floors, walls and ramps come up often. */
const stroke = fc.record({
  character,
  column: int(0, COLUMNS - 1),
  row: int(0, ROWS - 1),
  length: weighted([2, fc.constant(1)], [2, int(1, 6)]),
  way: fc.constantFrom([1, 0], [0, 1], [1, -1], [1, 1]),
});

const offset = weighted([1, fc.constant(0)], [2, int(-70, 70)]);
const box = fc.record({
  at: place,
  size: pair(span(1, 64), span(1, 32)),
  moves: fc.array(pair(offset), { maxLength: 3 }),
  speed: speed(200),
  loop: fc.boolean(),
  wait: rarely(fraction(0, 0.5)),
  phase: rarely(fraction(0, 1)),
});
const platform = fc.record({ box, oneWay: fc.constantFrom(false, false, true) });
const zone = fc.record({ box, kind: fc.constantFrom('fluid', 'gravity', 'hazard'), scale: fraction(0, 3) });

const changes = fc.record(
  {
    width: rarely(int(1, 36), 2),
    height: rarely(int(1, 40), 2),
    runSpeed: rarely(speed(400), 2),
    acceleration: rarely(fraction(0, 100_000)),
    deceleration: rarely(fraction(0, 5000)),
    drag: rarely(fraction(0, 100), 8),
    gravity: rarely(speed(2000)),
    jumpSpeed: rarely(speed(500)),
    jumpCut: rarely(fraction(0, 1)),
    apexSpeed: rarely(fraction(0, 100), 8),
    maxFallSpeed: rarely(speed(1000)),
    coyoteTime: rarely(fraction(0, 1)),
    jumpBufferTime: rarely(fraction(0, 1)),
    cornerCorrection: rarely(int(0, 12)),
    stepHeight: rarely(fc.oneof(int(0, 17), fc.constantFrom(8, 16)), 3),
    maxSlope: rarely(fc.oneof(fc.constantFrom(0.5, 2), fraction(0.125, 8))),
    slipDistance: rarely(int(0, 12)),
    inheritVelocity: rarely(fc.constantFrom('all', 'upward', 'none')),
    respawnTime: rarely(fraction(0, 0.1), 2),
  },
  { noNullPrototype: true },
);

const hold = fc.record({
  ticks: weighted([1, int(1, 4)], [2, int(1, 50)]),
  moveX: weighted([5, fc.constantFrom(0, 1, -1, 1, -1)], [1, fraction(-1, 1)]),
  moveY: fc.constantFrom(0, 0, 0, 0, 1, -1),
  jump: fc.boolean(),
  run: fc.boolean(),
  dash: fc.constantFrom(false, false, true),
  shoot: fc.constantFrom(false, false, true),
  drive: rarely(fc.record({ platform: int(1, 4), by: weighted([5, pair(int(-3, 3))], [1, pair(int(-40, 40))]) }), 6),
});
const call = <Name extends string, Fields>(name: Name, fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> }) =>
  fc.record({ call: fc.constant(name), ...fields });
const tile = fc.constantFrom(null, 'solid', 'plank', 'slope45', 'slope63Low:x', 'half:y', 'oneWay45:x');
const step = weighted<object>(
  [30, hold],
  [5, call('respawn', { position: place })],
  [1, call('teleport', { position: place })],
  [2, call('impulse', { velocity })],
  [1, call('knockback', { velocity })],
  [2, call('setTile', { column: int(-1, COLUMNS), row: int(0, ROWS - 1), shape: tile })],
  [1, call('resize', { size: pair(int(1, 30)) })],
  [1, call('setTuning', { changes })],
  [1, call('addPlatform', { options: platform })],
  [1, call('teleportPlatform', { platform: int(1, 4), by: pair(int(-30, 30)) })],
  [1, fc.oneof(call('removePlatform', { platform: int(1, 4) }), call('kill', {}))],
);

const drawn = fc.record({
  tileSize: weighted([5, fc.constant(16)], [4, fc.constantFrom(8, 35, 5, 32)], [1, fc.constantFrom(64, 128)]),
  origin: weighted([1, fc.constant({ x: 0, y: 0 })], [2, pair(int(-3000, 3000))], [1, pair(int(-15e6, 15e6))]),
  tickRate: weighted([6, fc.constant(60)], [1, fc.constantFrom(120, 30, 144)]),
  openSides: fc.constantFrom(false, false, false, true),
  floor: fc.constantFrom('#', '#', '#', '=', '.'),
  strokes: fc.array(stroke, { maxLength: 22, size: 'max' }),
  platforms: fc.array(platform, { maxLength: 5 }),
  zones: fc.array(zone, { maxLength: 2 }),
  /** Square tiles alone, where the compiled runtime takes its short cuts. */
  plain: fc.constantFrom(false, false, true),
  spawn: place,
  preset: fc.constantFrom(['starter', 16], ['snappy', 16], ['runner', 32], ['classic', 64]),
  changes,
  /** Several tiles a tick, which the usual tunings have no room to reach. */
  haste: rarely(fraction(1000, 5000), 5),
  script: fc.array(step, { minLength: 1, maxLength: 60, size: 'max' }),
  /** Playing a script several times over costs less than drawing a longer one. */
  laps: int(1, 6),
});

/** A random run: ready to play, and as the scenario that reproduces it. */
export interface Trial {
  readonly staging: Staging;
  readonly setup: () => Setup;
}

const withoutRests = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));

function boxLine(kind: string, { x, y, width, height, path, ...rest }: PlatformOptions & ZoneOptions, origin): string {
  const at = (point) => `${point.x - origin.x},${point.y - origin.y}px`;
  const { gravityScale, hazard: _hazard, tag, flow, ...options } = rest;
  const words = Object.entries({
    ...options,
    scale: gravityScale,
    flow: flow && `${flow.x},${flow.y}`,
    path: path?.map(at).join('>'),
  })
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => (value === true ? key : `${key}=${value as string}`));
  return [tag ?? kind, at({ x, y }), `${width}x${height}px`, ...words].join(' ');
}

function build(trial: typeof drawn extends fc.Arbitrary<infer Value> ? Value : never): Trial {
  const { tileSize, origin, openSides, tickRate } = trial;
  const scaled = (length: number): number => (length * tileSize) / 16 + 0;
  const whole = (length: number): number => Math.round(scaled(length)) + 0;
  const size = (length: number): number => Math.max(1, whole(length));
  const vector = ({ x, y }, scale = scaled) => ({ x: scale(x), y: scale(y) });
  // Places are multiples of 1/1024 px, which stay exact when they are mirrored or shifted far.
  const fine = (length: number): number => whole(length * 1024) / 1024;
  const point = ({ x, y }, scale = fine) => ({ x: origin.x + scale(x), y: origin.y + scale(y) });
  const moving = ({ at, size: { x, y }, moves, ...motion }) => ({
    ...point(at, whole),
    width: size(x),
    height: size(y),
    ...(moves.length && {
      path: moves.map((move) => point({ x: at.x + move.x, y: at.y + move.y }, whole)),
      ...withoutRests(motion),
      speed: scaled(motion.speed),
    }),
  });
  const platformOf = ({ box: shape, oneWay }) => ({ ...moving(shape), oneWay });
  const tuningOf = (fields: object, base = {}) => {
    const given = { ...base, ...JSON.parse(JSON.stringify(fields)) };
    const all = scaleTuning(given, { from: 16, to: tileSize });
    return Object.fromEntries(Object.entries(all).filter(([key]) => key in given));
  };

  const grid = Array.from({ length: ROWS }, (_, row) => Array(COLUMNS).fill(row === ROWS - 1 ? trial.floor : '.'));
  for (const { character: cell, column, row, length, way } of trial.strokes) {
    for (let i = 0; i < length && column + i * way[0] < COLUMNS; i++)
      grid[row + i * way[1]]?.splice(column + i * way[0], 1, cell);
  }
  const rows = grid.map((row) => (trial.plain ? row.join('').replace(/[^.=_[\]IKOQH^-]/g, '#') : row.join('')));
  const level: Level = {
    name: 'trial',
    tileSize,
    origin,
    openSides,
    ...cellsOf(rows, tileSize),
    spawn: { x: origin.x + tileSize / 2, y: origin.y + tileSize },
    platforms: trial.platforms.slice(trial.plain ? 3 : 0).map(platformOf),
    zones: trial.zones.slice(0, trial.plain ? 0 : 2).map(({ box: shape, kind, scale }) => ({
      ...moving(shape),
      ...(kind === 'fluid' && { tag: scale < 2 ? 'water' : 'wind', flow: vector(shape.moves[0] ?? { x: 0, y: -120 }) }),
      ...(kind === 'gravity' ? { gravityScale: scale } : kind === 'hazard' ? { hazard: { hurt: scale > 1 } } : {}),
    })),
  };
  const lap = trial.script.map((given: any): Step => {
    const { drive, position, velocity: thrown, by, options, size: box, changes: fields, ...rest } = given;
    if (!given.call) {
      return {
        ...withoutRests({ ...rest, grab: rest.run && !rest.dash }),
        drive: drive && { platform: drive.platform, ...vector(drive.by, whole) },
      } as Step;
    }
    return {
      ...rest,
      ...(position && { position: point(position) }),
      ...(thrown && { velocity: vector(thrown) }),
      ...(by && { by: vector(by, whole) }),
      ...(options && { options: platformOf(options) }),
      ...(box && { width: size(box.x), height: size(box.y) }),
      ...(fields && { changes: tuningOf(fields) }),
    };
  });
  const start = point(trial.spawn);
  const [preset, presetTileSize] = trial.preset;
  const { haste } = trial;
  const hasty = haste && {
    runSpeed: haste,
    acceleration: 1e6,
    jumpSpeed: haste,
    gravity: 30 * haste,
    maxFallSpeed: haste,
  };
  const run = {
    tuning: tuningOf(trial.changes, { ...scaleTuning(presets[preset], { from: presetTileSize, to: 16 }), ...hasty }),
    offset: { x: start.x - level.spawn.x, y: start.y - level.spawn.y },
    tickRate,
    script: Array(trial.laps).fill(lap).flat(),
  };
  const text = (): string =>
    [
      `tileSize: ${tileSize}\norigin: ${origin.x},${origin.y}px\nopenSides: ${openSides}`,
      ...legendFor(rows.join(''), tileSize),
      '[map]',
      ...rows,
      '[entities]\nspawn 0,0',
      ...level.platforms.map((options) => boxLine('platform', options, origin)),
      ...level.zones.map((options, i) => boxLine(trial.zones[i].kind, { ...options, ...options.hazard }, origin)),
    ].join('\n');
  return { staging: stage({ ...run, level: '' }, level), setup: () => ({ level: text(), ...run }) };
}

/** A setup as it can be pasted among the scenarios, with no tuning field that `presets.starter` already has. */
export function print({ level, tuning, script, ...rest }: Setup): string {
  const changed = Object.entries(tuning).filter(([key, value]) => presets.starter[key] !== value);
  const fields = JSON.stringify({ ...rest, tuning: Object.fromEntries(changed) }).slice(1, -1);
  const steps = script.map((each) => `  ${JSON.stringify(each)},`).join('\n');
  return `{\nlevel: String.raw\`\n${level}\`,\n${fields},\nscript: [\n${steps}\n],\n}`;
}

/** Random levels, platforms, tunings, inputs and host calls. */
export const trials: fc.Arbitrary<Trial> = drawn.map((values) => {
  const trial = build(values);
  return { ...trial, [fc.toStringMethod]: () => print(trial.setup()) };
});
