import type { Level, Rect } from '@surefoot/controller';
import { boxOf } from '../geometry.js';
import type { Judge, Verdict } from '../roles/judge.js';
import { type LayerPlan, planLayer, verdictsOf } from '../roles/plan.js';
import { wordsOf } from '../roles/vocabulary.js';
import type { SourceMap, SourceObject } from '../source-map.js';
import { dropOf, pixelAt } from './markers.js';

const beginning = /^(start|spawn|spawner|begin|player|hero|character|avatar)$/;
/** Things of a body's size that are never the player. */
const props = new Set(
  [
    'door gate portal teleport teleporter',
    'key item powerup chest crate box barrel',
    'switch lever button trigger target',
    'sign text label music sound',
    'light lamp torch tree',
    'boss walker chaser bullet',
  ].flatMap((words) => words.split(' ')),
);

export interface Hero {
  readonly object: SourceObject;
  readonly box: Rect;
  readonly verdict: Verdict;
  /** Its name or its editor says that it is the player. Otherwise only its place and its size do. */
  readonly declared: boolean;
}

export function marksSpawn(map: SourceMap, judge: Judge): boolean {
  return map.layers.some(
    (layer) => layer.kind !== 'image' && verdictsOf(planLayer(map, judge, layer)).some(({ role }) => role === 'spawn'),
  );
}

/**
 * Looks for a player that is named after the game's own hero: the only object of its kind, of a body's size, in the
 * open above ground. Of several, the one that stands farthest from the goal, or else farthest left.
 */
export function findHero(map: SourceMap, plans: readonly LayerPlan[], ground: () => Level): Hero | undefined {
  const all = plans.flatMap(({ layer, objects }) =>
    objects.map((verdict, index) => ({ verdict, object: layer.objects[index] as SourceObject })),
  );
  const counts = new Map<string, number>();
  for (const { verdict } of all) counts.set(verdict.key, (counts.get(verdict.key) ?? 0) + 1);
  const goal = all.find(({ verdict }) => verdict.role === 'goal')?.object;
  const candidates = all.flatMap(({ verdict, object }) => {
    const unknown = verdict.role === 'entity' && !verdict.word && !verdict.mapped && /^(class|name):/.test(verdict.key);
    if (!unknown || counts.get(verdict.key) !== 1 || object.points || object.form === 'text') return [];
    const words = [...object.classes, object.name].flatMap(wordsOf);
    const box = boxOf(map.tiles, object, true);
    if (words.some((word) => props.has(word)) || box.height > 4 * map.gridSize || box.width > 1.5 * box.height)
      return [];
    const feet = { x: box.x + box.width / 2, y: box.y + box.height };
    const drop = dropOf(ground(), { feet });
    if (drop === Infinity || pixelAt(ground(), { ...feet, y: feet.y - map.gridSize / 2 }) !== '.') return [];
    const declared = Boolean(object.single) || words.some((word) => beginning.test(word));
    const stands = drop <= map.gridSize;
    const distance = goal ? Math.hypot(goal.x - box.x, goal.y - box.y) : -box.x;
    return declared || drop <= 3 * map.gridSize ? [{ object, box, verdict, declared, stands, distance }] : [];
  });
  return candidates.sort(
    (a, b) => Number(b.declared) - Number(a.declared) || Number(b.stands) - Number(a.stands) || b.distance - a.distance,
  )[0];
}
