import { presets, type Rect } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import type { Guess, LevelDocument, LevelSettings } from '../document.js';
import { artOf } from './art.js';
import { chooseSpawn } from './choose-spawn.js';
import { paintCollision } from './collision.js';
import { reviewedPlans } from './evidence/review.js';
import { withFluids } from './fluids.js';
import { respelt } from './own-names.js';
import type { Judge } from './roles/judge.js';
import { type LayerPlan, verdictsOf } from './roles/plan.js';
import { type SourceMap, tileOf } from './source-map.js';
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

function settingsOf({ properties }: SourceMap): LevelSettings {
  const { abilities } = properties;
  const preset = respelt(properties.preset, Object.keys(presets));
  const names = typeof abilities === 'string' ? abilities.split(/[\s,]+/) : Array.isArray(abilities) ? abilities : [];
  return compact({
    preset: typeof preset === 'string' && Object.hasOwn(presets, preset) ? preset : undefined,
    abilities: unlessEmpty(
      names.filter((name) => name && typeof name === 'string').map((name) => respelt<string>(name)),
    ),
    properties: unlessEmpty(properties),
  });
}

/** The map's own box, for a room whose cells reach past it. */
function boundsOf({ room, size }: SourceMap, { origin, tileSize, columns, rows }: Frame): Rect | undefined {
  if (!room || !size) return undefined;
  const same = !origin.x && !origin.y && columns * tileSize === size.width && rows * tileSize === size.height;
  return same ? undefined : { x: 0, y: 0, ...size };
}

/**
 * Decides what a map's layers, tiles and objects mean, and makes a level of them. `seekHero`: no map of the file marks
 * a spawn, so one of its objects may be the player under another name.
 */
export function buildLevel(
  map: SourceMap,
  judge: Judge,
  seekHero: boolean,
  beforeAllocating: (frame: Frame) => void,
): LevelDocument {
  const { reading } = judge;
  const { plans, frame, hero } = reviewedPlans(map, judge, seekHero, beforeAllocating);
  const things = gatherThings(map, plans, frame.tileSize, reading);
  const terrain = paintCollision(map, plans, frame, reading, things.taken);
  const dry = {
    ...terrain,
    platforms: things.platforms,
    zones: [...terrain.zones, ...things.zones],
    entities: things.entities,
  };
  const level = withFluids(dry, map, plans, things.fluidRoutes);
  const scale = artTileSize(map, frame.tileSize, things.spawn);
  const { spawn, reason, guessed } = chooseSpawn(dry, { marked: things.spawn, hero, scale }, judge);
  const guesses = [...guessesOf(plans), ...(reason ? [{ key: 'spawn', role: `${spawn.x},${spawn.y}`, reason }] : [])];
  const mapped = unlessEmpty([...judge.used.values()]);
  return compact({
    ...level,
    spawn,
    spawnGuessed: guessed,
    ...map.room,
    bounds: boundsOf(map, frame),
    settings: compact({ ...settingsOf(map), scale: scale === frame.tileSize ? undefined : scale }),
    art: reading.isFormer ? undefined : artOf(map, things),
    source: compact({ format: map.format, layers: map.counts, guesses, warnings: reading.warnings, mapped }),
  });
}
