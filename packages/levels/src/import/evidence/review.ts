import type { Level } from '@surefoot/controller';
import { quote } from '../../level-error.js';
import { paintCollision } from '../collision.js';
import { frameOf } from '../frame.js';
import type { Reading } from '../reading.js';
import type { Judge } from '../roles/judge.js';
import { type LayerPlan, planMap } from '../roles/plan.js';
import { givesFooting } from '../roles/vocabulary.js';
import { type SourceMap, type SourceObject, tileOf } from '../source-map.js';
import type { Frame } from '../terrain.js';
import { findHarmless } from './harmless.js';
import { findHero, type Hero } from './hero.js';
import { demotePictures } from './pictures.js';
import { findPlainTerrain } from './plain-shapes.js';

/** Names what its author seems to have meant as terrain, and is none. */
function warnOfLostTerrain(map: SourceMap, { layer, verdict, tiles, objects }: LayerPlan, reading: Reading): void {
  const at = { file: map.file, place: `layer ${quote(layer.name)}` };
  const fix = `map layer:${layer.name} to solid.`;
  const shaped = [...tiles].some(
    ([tile, { role, mapped }]) => role === 'none' && !mapped && tileOf(map.tiles, tile << 3).shapes.length,
  );
  if (shaped && !verdict)
    reading.warn(at, `Some of its tiles have collision shapes, but nothing marks them solid. If they are, ${fix}`);
  const parallax = layer.parallax.x !== 1 || layer.parallax.y !== 1;
  if (parallax && !verdict?.mapped && (layer.kind === 'values' || /colli|solid/i.test(layer.name)))
    reading.warn(at, `It has parallax, so it is only art. If it is terrain, ${fix}`);
  if (!verdict || !givesFooting(verdict.role)) return;
  objects.forEach(({ role }, index) => {
    const { id, points } = layer.objects[index] as SourceObject;
    if (givesFooting(role) && points && points.length < 2)
      reading.warn({ ...at, place: `${at.place}, object ${id}` }, 'It has fewer than two points, so it is left out.');
  });
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

/** Gives everything in a map a role by its labels, and then corrects that by how the map is laid out. */
export function reviewedPlans(
  map: SourceMap,
  judge: Judge,
  seekHero: boolean,
  beforeAllocating: (frame: Frame) => void,
): { plans: readonly LayerPlan[]; frame: Frame; hero: Hero | undefined } {
  const { reading } = judge;
  let labelled = planMap(map, judge);
  if (findHarmless(map, labelled, judge)) labelled = planMap(map, judge);
  let frame = frameOf(map, labelled, reading);
  beforeAllocating(frame);
  const paint = (some: readonly LayerPlan[]): Level => paintCollision(map, some, frame, reading);

  const shaped = findPlainTerrain(
    map,
    labelled,
    once(() => paint(labelled)),
    reading,
  );
  const wider = shaped === labelled ? frame : frameOf(map, shaped, reading);
  if (wider.columns !== frame.columns || wider.rows !== frame.rows) beforeAllocating(wider);
  frame = wider;
  const plans = demotePictures(map, shaped, paint, judge);
  for (const plan of plans) warnOfLostTerrain(map, plan, reading);

  const hero = seekHero
    ? findHero(
        map,
        plans,
        once(() => paint(plans)),
      )
    : undefined;
  if (!hero || !reading.improves()) return { plans, frame, hero: undefined };
  if (!hero.declared) return { plans, frame, hero };
  const spawn = {
    key: hero.verdict.key,
    role: 'spawn',
    reason: 'it is the only one of its kind, and seems to be the player',
  } as const;
  const recast = plans.map((plan) => ({
    ...plan,
    objects: plan.objects.map((old) => (old === hero.verdict ? spawn : old)),
  }));
  return { plans: recast, frame, hero: undefined };
}
