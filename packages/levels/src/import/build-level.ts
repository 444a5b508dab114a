import { type Level, type Point, presets, type Rect } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import type { Guess, LevelDocument, LevelSettings } from '../document.js';
import { artOf } from './art.js';
import { demotePictures, frameOf, paintCollision } from './collision.js';
import type { Judge } from './roles/judge.js';
import { type LayerPlan, planLayer, planMap, verdictsOf } from './roles/plan.js';
import { type SourceMap, tileOf } from './source-map.js';
import { findSpawn, fitSpawn } from './spawn.js';
import type { Frame } from './terrain.js';
import { gatherThings } from './things.js';

function guessesOf(plans: readonly LayerPlan[]): Guess[] {
  const guesses = new Map<string, Guess>();
  for (const plan of plans) {
    for (const { key, role, reason, mapped } of verdictsOf(plan)) {
      const partly = role === 'none' && key === plan.verdict?.key && plan.verdict.role !== 'none';
      const guess = { key, role, reason: partly ? 'only its marked parts collide' : reason };
      if (!mapped && !guesses.has(`${key} ${role}`)) guesses.set(`${key} ${role}`, guess);
    }
  }
  return [...guesses.values()];
}

/** How large a tile looks, which can be more than the grid: large art on a fine grid, or a map of objects alone. */
function artTileSize(map: SourceMap, tileSize: number, spawn: Rect | undefined): number {
  const sizes = new Map<number, number>();
  for (const { placements } of map.layers) {
    placements.forEach((_x, _y, cell) => {
      const { width, height } = tileOf(map.tiles, cell).drawn;
      sizes.set(Math.min(width, height), (sizes.get(Math.min(width, height)) ?? 0) + 1);
    });
  }
  const commonest = [...sizes].sort((a, b) => b[1] - a[1])[0]?.[0];
  const size = Math.round(commonest ?? Math.min(spawn?.width ?? 0, spawn?.height ?? 0));
  return size >= 2 * tileSize ? Math.min(size, 256) : tileSize;
}

function chooseSpawn(
  level: Level,
  marked: Rect | undefined,
  scale: number,
  judge: Judge,
): { spawn: Point; reason?: string } {
  const [x = 0, y] = judge.mapped('spawn')?.role.split(',').map(Number) ?? [];
  if (y !== undefined) return { spawn: { x, y } };
  const feet = marked && {
    x: Math.round(2 * marked.x + marked.width) / 2 + 0,
    y: Math.round(marked.y + marked.height) + 0,
  };
  const fitted = feet && (fitSpawn(level, feet, scale, scale) ?? fitSpawn(level, feet, level.tileSize, level.tileSize));
  if (fitted && fitted.x === feet.x && fitted.y === feet.y) return { spawn: fitted };
  if (fitted) return { spawn: fitted, reason: 'the marked spawn overlaps terrain, so it was moved clear' };
  const why = feet ? 'the marked spawn is buried' : 'no spawn is marked';
  const found = findSpawn(level, scale) ?? findSpawn(level, level.tileSize);
  if (found) return { spawn: found, reason: `${why}, and this is a safe place to stand` };
  const { origin, columns, tileSize } = level;
  return {
    spawn: { x: origin.x + (columns * tileSize) / 2, y: origin.y },
    reason: `${why}, and there is no flat ground`,
  };
}

function settingsOf({ properties }: SourceMap): LevelSettings {
  const { preset, abilities } = properties;
  const names = typeof abilities === 'string' ? abilities.split(/[\s,]+/) : Array.isArray(abilities) ? abilities : [];
  return compact({
    preset: typeof preset === 'string' && Object.hasOwn(presets, preset) ? preset : undefined,
    abilities: unlessEmpty(names.filter((name) => name && typeof name === 'string')),
    properties: unlessEmpty(properties),
  });
}

/** Decides what a map's layers, tiles and objects mean, and makes a level of them. */
export function buildLevel(map: SourceMap, judge: Judge, beforeAllocating: (frame: Frame) => void): LevelDocument {
  const firstPlans = planMap(map, judge);
  const frame = frameOf(map, firstPlans);
  beforeAllocating(frame);
  const plans = demotePictures(map, firstPlans, frame, ({ layer }, verdict) => planLayer(map, judge, layer, verdict));
  const things = gatherThings(map, plans, frame.tileSize);
  const terrain = paintCollision(map, plans, frame, things.taken);
  const level = {
    ...terrain,
    platforms: things.platforms,
    zones: [...terrain.zones, ...things.zones],
    entities: things.entities,
  };
  const scale = artTileSize(map, frame.tileSize, things.spawn);
  const { spawn, reason } = chooseSpawn(level, things.spawn, scale, judge);
  const guesses = [...guessesOf(plans), ...(reason ? [{ key: 'spawn', role: `${spawn.x},${spawn.y}`, reason }] : [])];
  return compact({
    ...level,
    spawn,
    settings: compact({ ...settingsOf(map), scale: scale === frame.tileSize ? undefined : scale }),
    art: artOf(map, things),
    source: { format: map.format, layers: map.counts, guesses },
  });
}
