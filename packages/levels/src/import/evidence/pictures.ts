import type { Level } from '@surefoot/controller';
import { quote } from '../../level-error.js';
import { numberRegions } from '../../spawn.js';
import type { Judge } from '../roles/judge.js';
import { type LayerPlan, planLayer, verdictsOf } from '../roles/plan.js';
import type { SourceMap } from '../source-map.js';
import { dropOf, indexAt, type Marker, markersOf, pixelAt } from './markers.js';

type Paint = (plans: readonly LayerPlan[]) => Level;

const hasSolid = (plan: LayerPlan): boolean => verdictsOf(plan).some(({ role }) => role === 'solid');
const isNamedLikeGround = (plan: LayerPlan): boolean =>
  plan.layer.kind === 'tiles' && verdictsOf(plan).some(({ weak }) => weak);
/** An IntGrid that is solid only because nothing says otherwise. */
const isSolidByDefault = ({ layer, verdict, tiles }: LayerPlan): boolean =>
  layer.kind === 'values' &&
  !verdict &&
  tiles.size > 0 &&
  [...tiles.values()].every(({ role, word, mapped }) => role === 'solid' && !word && !mapped);
/** A layer that is there to hold the collision. */
const isForCollision = (plan: LayerPlan): boolean =>
  hasSolid(plan) && plan.verdict?.role === 'solid' && !plan.verdict.weak;

/** The part of a layer's tiles that lie on the marked collision, and the part of the level that they fill. */
function coverage({ layer }: LayerPlan, marked: Level): { covered: number; filled: number } {
  const { placements, offset, cellWidth, cellHeight } = layer;
  let count = 0;
  placements.forEach((x, y) => {
    if (marked.cells[indexAt(marked, { x: offset.x + x + cellWidth / 2, y: offset.y + y + cellHeight / 2 })]) count++;
  });
  const filled = (placements.count * cellWidth * cellHeight) / (marked.cells.length * marked.tileSize ** 2);
  return { covered: count / placements.count, filled };
}

function joins(level: Level, from: Marker, to: Marker): boolean {
  const regions = numberRegions(level);
  const [a, b] = [from, to].map(({ body }) => regions[indexAt(level, body)]);
  return Boolean(a) && a === b;
}

/** Why a layer cannot be meant as solid, given the level with it and without it, or undefined if it can. */
function objection(markers: readonly Marker[], without: Level, whole: Level): string | undefined {
  const spawn = markers.find(({ role }) => role === 'spawn');
  const buried = markers.find(
    ({ role, body }) => role !== 'entity' && pixelAt(whole, body) === '#' && pixelAt(without, body) !== '#',
  );
  // One that is only sunk into the ground has air above it.
  const above = buried && { x: buried.body.x, y: buried.body.y - whole.tileSize };
  if (above && (pixelAt(whole, above) === '#' || dropOf(without, buried) < whole.tileSize / 2))
    return `it would bury the ${buried.role}`;
  const goal = markers.find(({ role }) => role === 'goal');
  return spawn && goal && !joins(whole, spawn, goal) && joins(without, spawn, goal)
    ? 'it would wall off the goal'
    : undefined;
}

/**
 * Takes back "solid" from a layer that is only named like ground, when the map marks its collision elsewhere and
 * this layer is a picture of that, a floor seen from above, or scenery that the player must pass.
 */
export function demotePictures(
  map: SourceMap,
  plans: readonly LayerPlan[],
  paint: Paint,
  judge: Judge,
): readonly LayerPlan[] {
  const { reading } = judge;
  const dedicated = plans.some(isForCollision);
  const isDoubtful = (plan: LayerPlan) =>
    isNamedLikeGround(plan) || (dedicated && !reading.isFormer && isSolidByDefault(plan));
  const sure = plans.filter((plan) => !isDoubtful(plan) && hasSolid(plan));
  if (!sure.length || !plans.some(isDoubtful)) return plans;
  const marked = paint(sure);
  const markers = markersOf(map, plans);
  const complete = dedicated || sure.some(({ layer }) => layer.kind === 'values');

  function whyArt(plan: LayerPlan, covered: number): string | undefined {
    const whole = paint([...sure, plan]);
    const slack = whole.tileSize / 4;
    const reason = objection(markers, marked, whole);
    const spawn = markers.find(({ role }) => role === 'spawn');
    const markedCells = marked.cells.reduce((count, id) => count + Math.sign(id), 0);
    const markedIsGround = spawn ? dropOf(marked, spawn) < Infinity : 2 * markedCells >= plan.layer.placements.count;
    if (!markedIsGround) return undefined;
    const bears = (marker: Marker) =>
      dropOf(whole, marker) + slack < dropOf(marked, marker) &&
      pixelAt(whole, marker.body) !== '#' &&
      (marker === spawn || dropOf(whole, marker) <= slack);
    if (spawn && bears(spawn) && dropOf(whole, spawn) <= slack) return undefined;
    if (reason || markers.some(bears)) return reason;
    const word = plan.verdict?.word;
    // A guess at the ground gives way to any evidence, but platforms beside a collision layer may well be real.
    const yields = covered >= 0.5 || (plan.layer.kind === 'tiles' && !word) || (complete && word !== 'platform');
    return yields ? 'the collision is marked on another layer, and nothing stands on this one' : undefined;
  }

  return plans.map((plan) => {
    if (!isDoubtful(plan)) return plan;
    const { layer } = plan;
    const key = `layer:${layer.name}`;
    const { covered, filled } = coverage(plan, marked);
    if (layer.kind === 'tiles' && (covered >= 0.8 || filled >= 0.9))
      return planLayer(map, judge, layer, { key, role: 'none', reason: 'the collision is marked on another layer' });
    const reason = reading.isFormer ? undefined : whyArt(plan, covered);
    if (!reason || !reading.improves()) return plan;
    const at = { file: map.file, place: `layer ${quote(layer.name)}` };
    reading.warn(at, `It is taken for art, since ${reason}. If it is terrain, map ${key} to solid.`);
    // Only its plain tiles were in doubt: spikes and ladders among them are still meant.
    const art = { key, role: 'none', reason } as const;
    const tiles = new Map([...plan.tiles].map(([tile, verdict]) => [tile, verdict.role === 'solid' ? art : verdict]));
    return { ...plan, verdict: art, tiles };
  });
}
