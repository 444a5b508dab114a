import { checkPoint } from '../checks/check.js';
import { clamp, type Point } from '../geometry.js';
import {
  type Camera,
  type CameraRules,
  type CameraTarget,
  complete,
  confine,
  ease,
  fallsSideways,
  gravityOf,
} from './rules.js';

/** The rules for a view that is turned on its side. */
function sideways(rules: CameraRules): Required<CameraRules> {
  const view = { width: rules.view.height, height: rules.view.width };
  const band = Math.min(rules.band ?? view.height / 3, view.height);
  return complete({ ...rules, view, band, lead: Math.min(rules.lead ?? view.width / 10, view.width / 2) });
}

/** Where the centre wants to be, with gravity down. */
function aim(
  camera: (Point & { readonly lead: number }) | undefined,
  feet: Point,
  { facing, grounded }: CameraTarget,
  rules: Required<CameraRules>,
): Point & { readonly lead: number } {
  const lowest = feet.y - rules.band / 2;
  if (rules.mode === 'band') {
    return { x: feet.x, y: camera ? clamp(camera.y, lowest, lowest + rules.band) : feet.y, lead: 0 };
  }
  const fullLead = rules.lead * facing + 0;
  if (!camera) return { x: feet.x + fullLead, y: lowest, lead: fullLead };
  const lead = ease(camera.lead, fullLead, rules);
  // Ground rests on the band's lower edge, which leaves most of the view for the jump.
  const held = grounded ? ease(camera.y, lowest, rules) : camera.y;
  // A spring or a climb may outgrow the view: the top quarter is as far as the feet go.
  const highest = Math.max(lowest, feet.y + rules.view.height / 4);
  return { x: feet.x + lead, y: clamp(held, lowest, highest), lead };
}

/** The camera for one target, a tick after `camera`, or settled on it if there is none yet. */
export function frameOne(camera: Camera | undefined, target: CameraTarget, rules: CameraRules): Camera {
  const feet = checkPoint('target.position', target.position);
  const onSide = fallsSideways(target);
  const sign = ['up', 'left'].includes(gravityOf(target)) ? -1 : 1;
  const turn = ({ x, y }: Point): Point => (onSide ? { x: y, y: x * sign } : { x, y: y * sign });
  const turnBack = ({ x, y }: Point): Point => (onSide ? { x: y * sign + 0, y: x } : { x, y: y * sign + 0 });

  const turned = camera && { ...turn(camera), lead: camera.lead };
  const wanted = aim(turned, turn(feet), target, onSide ? sideways(rules) : complete(rules));
  const centre = confine(turnBack(wanted), rules);
  return { ...centre, previous: camera ? checkPoint('camera', camera) : centre, lead: wanted.lead };
}
