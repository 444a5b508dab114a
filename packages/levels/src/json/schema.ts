import { type Json, limits } from '@surefoot/controller';
import * as v from 'valibot';

const number = v.pipe(v.number(), v.finite());
const whole = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const index = whole(0, Number.MAX_SAFE_INTEGER);
const side = whole(1, limits.cells);
const maybe = v.exactOptional;
const text = maybe(v.string());
const flag = maybe(v.boolean());
const amount = maybe(number);
const properties = v.custom<Record<string, Json>>(
  (value) => typeof value === 'object' && !!value && !Array.isArray(value),
);

const point = { x: number, y: number };
const size = { width: number, height: number };
const rect = { ...point, ...size };
const surface = maybe(v.object({ friction: amount, conveyor: amount, bounce: amount, launch: amount }));
const hazard = maybe(v.object({ cause: text, hurt: flag }));
const id = v.union([v.string(), number]);
const movingBox = {
  id: maybe(id),
  ...rect,
  name: text,
  path: maybe(v.array(v.object(point))),
  speed: amount,
  loop: flag,
  wait: amount,
  phase: amount,
  ease: flag,
  paused: flag,
  orbit: amount,
  pivot: maybe(v.object(point)),
  swing: amount,
};
const platform = v.object({
  ...movingBox,
  oneWay: flag,
  surface,
  outline: maybe(v.union([v.literal('ellipse'), v.array(v.object(point))])),
  angle: amount,
  spin: amount,
  tilt: amount,
  startWhenStoodOn: flag,
  crumble: amount,
  returnAfter: amount,
});
const grid = { columns: side, rows: side, cells: v.array(v.string()) };

const shape = v.looseObject({
  name: text,
  pixels: v.array(v.string()),
  gradient: maybe(v.union([number, v.array(number)])),
  surface,
  hazard,
  tag: text,
});

const entity = v.looseObject({
  type: v.string(),
  ...rect,
  name: text,
  properties: maybe(properties),
  id: maybe(id),
  links: maybe(v.array(v.object({ property: v.string(), id, room: text }))),
});

const formerly = v.object({
  hashes: v.tuple([v.string(), v.string()]),
  origin: v.object(point),
  columns: side,
  shapes: v.array(v.union([index, shape])),
  boxes: v.array(index),
  entities: v.array(index),
});

const guesses = v.array(v.object({ key: v.string(), role: v.string(), reason: v.string() }));

const artLayer = v.looseObject({
  name: v.string(),
  foreground: flag,
  opacity: amount,
  tint: text,
  parallax: maybe(v.object(point)),
  repeat: maybe(v.looseObject({ x: v.boolean(), y: v.boolean() })),
  grid: maybe(v.looseObject({ ...point, cellWidth: side, cellHeight: side, ...grid })),
  sprites: maybe(
    v.array(
      v.looseObject({
        ...rect,
        tile: index,
        rotation: amount,
        opacity: amount,
        entity: maybe(index),
        platform: maybe(index),
      }),
    ),
  ),
});

const frames = maybe(v.array(v.looseObject({ ...rect, image: index, duration: index })));

const art = v.looseObject({
  images: v.array(v.looseObject({ path: v.string(), transparent: text })),
  tiles: v.array(
    v.looseObject({ ...rect, image: index, offset: maybe(v.object(point)), size: maybe(v.object(size)), frames }),
  ),
  layers: v.array(artLayer),
  background: text,
  parallaxOrigin: maybe(v.object(point)),
});

/** A level as it is stored: a `LevelDocument` whose grids are rows of runs. */
export const storedLevel = v.looseObject({
  name: v.string(),
  tileSize: whole(limits.minTileSize, limits.maxTileSize),
  ...grid,
  origin: v.object(point),
  spawn: v.object(point),
  shapes: v.array(shape),
  platforms: maybe(v.array(platform)),
  zones: maybe(
    v.array(
      v.object({
        ...movingBox,
        gravityScale: amount,
        gravityDirection: maybe(v.picklist(['down', 'up', 'left', 'right'])),
        hazard,
        tag: text,
        flow: maybe(v.object(point)),
      }),
    ),
  ),
  entities: maybe(v.array(entity)),
  openSides: flag,
  place: maybe(v.object(point)),
  depth: amount,
  world: text,
  id: text,
  bounds: maybe(v.object(rect)),
  spawnGuessed: flag,
  formerly: maybe(formerly),
  settings: maybe(
    v.looseObject({
      preset: text,
      scale: maybe(whole(limits.minTileSize, limits.maxTileSize)),
      tuning: maybe(v.record(v.string(), v.union([number, v.boolean(), v.string()]))),
      abilities: maybe(v.array(v.string())),
      properties: maybe(properties),
    }),
  ),
  decor: maybe(v.record(v.string(), v.array(v.string()))),
  art: maybe(art),
  source: maybe(
    v.looseObject({
      format: v.picklist(['text', 'tiled', 'ldtk']),
      layers: v.array(v.looseObject({ name: v.string(), count: index })),
      guesses,
      warnings: maybe(v.array(v.string())),
      mapped: maybe(guesses),
    }),
  ),
});

export const storedFile = v.object({
  format: v.literal('surefoot-level'),
  version: whole(1, Number.MAX_SAFE_INTEGER),
  levels: v.pipe(v.array(v.unknown()), v.minLength(1)),
});
