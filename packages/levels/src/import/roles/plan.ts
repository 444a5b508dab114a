import { type SourceLayer, type SourceMap, type SourceObject, tileOf } from '../source-map.js';
import { inLayer, type Judge, type Verdict } from './judge.js';
import { givesFooting, isFluid } from './vocabulary.js';

/** A layer with a role for each thing in it. */
export interface LayerPlan {
  readonly layer: SourceLayer;
  readonly verdict: Verdict | undefined;
  /** By a cell without its flips (`cell >> 3`), for the tiles that the layer uses. */
  readonly tiles: ReadonlyMap<number, Verdict>;
  /** One for each of the layer's objects. */
  readonly objects: readonly Verdict[];
}

export function verdictsOf({ tiles, objects }: LayerPlan): Verdict[] {
  return [...tiles.values(), ...objects];
}

/** Whether nothing is written on an object. */
export function isPlain({ classes, name, properties }: SourceObject): boolean {
  return !classes.length && !name && !Object.keys(properties).length;
}

export function keptVerdict(object: SourceObject, layer: SourceLayer): Verdict {
  const [className] = object.classes;
  const key = className ? `class:${className}` : object.name ? `name:${object.name}` : `layer:${layer.name}`;
  const plainArt = object.form === 'tile' && isPlain(object);
  return plainArt
    ? { key, role: 'none', reason: 'nothing marks it' }
    : { key, role: 'entity', reason: 'its meaning is unknown' };
}

export function planLayer(map: SourceMap, judge: Judge, layer: SourceLayer, verdict = judge.layer(layer)): LayerPlan {
  const own = new Map<number, Verdict | undefined>();
  layer.placements.forEach((_x, _y, cell) => {
    if (own.has(cell >> 3)) return;
    const tile = tileOf(map.tiles, cell);
    const unknownValue: Verdict = {
      key: tile.key,
      role: 'solid',
      reason: 'an IntGrid value is solid unless it reads otherwise',
    };
    own.set(cell >> 3, judge.tile(tile) ?? (layer.kind === 'values' ? unknownValue : undefined));
  });
  const ownObjects = layer.objects.map((object) =>
    judge.object(object, object.form === 'tile' && object.cell ? tileOf(map.tiles, object.cell) : undefined),
  );
  const marked = (each: Verdict | undefined) => each?.role === 'solid' && each.key.startsWith('property:');
  const selective = Boolean(verdict?.weak) && [...own.values(), ...ownObjects].some(marked);
  const unmarked: Verdict = { key: `layer:${layer.name}`, role: 'none', reason: 'nothing marks it' };

  const tiles = new Map<number, Verdict>();
  for (const [tile, tileVerdict] of own) {
    if (layer.kind !== 'auto') tiles.set(tile, inLayer(tileVerdict, verdict, selective) ?? unmarked);
    // The IntGrid says what is solid; the tiles that its rules draw can only add to it.
    else if (tileVerdict && tileVerdict.role !== 'solid' && verdict?.role !== 'none') tiles.set(tile, tileVerdict);
  }
  const spawnTaken = verdict?.role === 'spawn' && ownObjects.some((each) => each?.role === 'spawn');
  const objects = layer.objects.map((object, index) => {
    const objectVerdict = ownObjects[index];
    // A layer named as art limits what its tiles are marked as, but an object called "spikes" is meant anywhere.
    const free = objectVerdict && /^(class|name):/.test(objectVerdict.key) && objectVerdict.role !== 'solid';
    const overruled = verdict?.role !== 'none' || verdict.mapped || layer.parallax.x !== 1 || layer.parallax.y !== 1;
    const result =
      free && !overruled ? objectVerdict : inLayer(objectVerdict, spawnTaken ? undefined : verdict, selective);
    const shapeless =
      object.form === 'text' ||
      (object.form === 'point' &&
        result &&
        (givesFooting(result.role) || result.role === 'ladder' || isFluid(result.role)));
    // A fish in a layer of water is no water.
    const swims = result && result === verdict && isFluid(result.role) && object.classes.length > 0 && !result.mapped;
    const unclaimed = !result || shapeless || swims || (result === verdict && result.role === 'none' && !result.mapped);
    const kept = unclaimed ? keptVerdict(object, layer) : result;
    return kept.role === 'none' && result?.role === 'none' ? result : kept;
  });
  return { layer, verdict, tiles, objects };
}

/** How much a layer looks like ground: the number of its cells, or shapes, that have air above them. */
function footing(layer: SourceLayer): number {
  if (layer.kind === 'objects')
    return layer.objects.filter(({ form }) => form !== 'point' && form !== 'text').length / 1e9;
  const filled = new Set<number>();
  const key = (x: number, y: number) => x * 2 ** 26 + y;
  layer.placements.forEach((x, y) => filled.add(key(x, y)));
  let tops = layer.placements.count ? 1e-3 : 0;
  layer.placements.forEach((x, y) => {
    const beside = filled.has(key(x - layer.cellWidth, y)) || filled.has(key(x + layer.cellWidth, y));
    if (y !== 0 && !filled.has(key(x, y - layer.cellHeight))) tops += beside ? 1 : 0.1;
  });
  return tops;
}

/** Gives everything in a map a role. In a map that marks no ground, the likeliest layer is taken for it. */
export function planMap(map: SourceMap, judge: Judge): LayerPlan[] {
  const plans = map.layers.map((layer) =>
    layer.kind === 'image'
      ? { layer, verdict: undefined, tiles: new Map(), objects: [] }
      : planLayer(map, judge, layer),
  );
  if (plans.some((plan) => verdictsOf(plan).some(({ role }) => role === 'solid'))) return plans;

  // A few planks or slopes make no ground, but they do rule out a layer that is named as art.
  const desperate = !plans.some((plan) => verdictsOf(plan).some(({ role }) => givesFooting(role)));
  const isOpen = (plan: LayerPlan) =>
    !plan.verdict?.mapped &&
    plan.layer.kind !== 'values' &&
    (plan.verdict
      ? desperate && plan.verdict.role === 'none' && plan.layer.kind !== 'objects'
      : plan.layer.objects.every(({ classes, name }) => !classes.length && !name) ||
        plan.objects.some(({ role }) => givesFooting(role)));
  const weight = ({ verdict, layer }: LayerPlan) => (verdict ? 0.1 : 1) * (layer.opacity ? 1 : 0.5);
  const [best] = plans
    .filter((plan) => plan.layer.kind !== 'image' && isOpen(plan))
    .map((plan) => ({ plan, score: footing(plan.layer) * weight(plan) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  if (!best) return plans;
  const { layer } = best.plan;
  const reason = 'nothing is marked solid, and this layer looks most like ground';
  const ground = layer.kind === 'auto' ? { ...layer, kind: 'tiles' as const } : layer;
  const replanned = planLayer(map, judge, ground, { key: `layer:${layer.name}`, role: 'solid', reason, weak: true });
  return plans.map((plan) => (plan === best.plan ? replanned : plan));
}
