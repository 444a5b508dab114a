import { checkPoint, refuse } from '../checks/check.js';
import { clamp } from '../geometry.js';
import { type Camera, type CameraRules, type CameraTarget, confine, ease, fallsSideways } from './rules.js';

/** What must be seen along one axis. */
interface Span {
  readonly start: number;
  readonly end: number;
  /** Where the first target is. */
  readonly first: number;
}

function spanOf(places: readonly number[], margin: number): Span {
  return { start: Math.min(...places) - margin, end: Math.max(...places) + margin, first: places[0] as number };
}

const middle = ({ start, end }: Span): number => (start + end) / 2;

/** The centre nearest to `wanted` that shows the whole span, or else the first target and as much as it can. */
function keepInView(wanted: number, span: Span, seen: number, margin: number): number {
  const spare = Math.max(0, (seen - (span.end - span.start)) / 2);
  const centre = clamp(wanted, middle(span) - spare, middle(span) + spare);
  return clamp(centre, span.first + margin - seen / 2, span.first - margin + seen / 2);
}

/** The camera for several targets, a tick after `camera`, or settled on them if there is none yet. */
export function frameGroup(
  camera: Camera | undefined,
  targets: readonly CameraTarget[],
  rules: Required<CameraRules>,
): Camera {
  if (targets.length === 0) refuse('targets', targets, 'a list of at least one target');
  const { view, bounds, margin } = rules;
  const feet = targets.map((target, i) => checkPoint(`targets[${i}].position`, target?.position));
  const across = spanOf(
    feet.map(({ x }) => x),
    margin,
  );
  const down = spanOf(
    feet.map(({ y }) => y),
    margin,
  );

  const zoomFor = (width: number, height: number): number => Math.min(1, view.width / width, view.height / height);
  const least = Math.max(rules.minZoom, zoomFor(bounds.width, bounds.height));
  const needed = Math.max(least, zoomFor(across.end - across.start, down.end - down.start));
  const previousZoom = camera ? (camera.zoom ?? 1) : needed;
  // Out at once, so that nobody is lost from view, and back in gently.
  const zoom =
    needed <= previousZoom ? needed : view.height / ease(view.height / previousZoom, view.height / needed, rules);
  const seen = { width: view.width / zoom, height: view.height / zoom };

  const from = camera ? checkPoint('camera', camera) : { x: middle(across), y: middle(down) };
  // A jump moves the view only if it would leave it.
  const jumps = targets.filter(({ grounded }) => !grounded).map((target) => (fallsSideways(target) ? 'x' : 'y'));
  const along = (axis: 'x' | 'y', span: Span, size: number): number =>
    keepInView(jumps.includes(axis) ? from[axis] : ease(from[axis], middle(span), rules), span, size, margin);
  const [x, y] = [along('x', across, seen.width), along('y', down, seen.height)];
  const centre = confine({ x, y }, { view: seen, bounds });
  return { ...centre, previous: camera ? from : centre, lead: 0, zoom, previousZoom };
}
