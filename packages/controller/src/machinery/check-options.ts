import { checkBoolean, checkList, checkNumber, checkPoint, refuse } from '../checks/check.js';
import { type Checks, checkBox, range } from '../level/check-parts.js';
import type { PlatformOptions, ZoneOptions } from '../level/level.js';
import { limits } from '../limits.js';

const MOST_CORNERS = 256;
const LONGEST_ARM = 8192;

function period(field: string, value: unknown): void {
  if (Math.abs(checkNumber(field, value, -3600, 3600)) < 0.1)
    refuse(field, value, 'the seconds that one round takes: at least 0.1, or negative to go anticlockwise');
}

function outline(field: string, value: unknown): void {
  if (value === 'ellipse') return;
  if (!Array.isArray(value) || value.length < 3 || value.length > MOST_CORNERS)
    refuse(field, value, `"ellipse", or a list of 3 to ${MOST_CORNERS} corners`);
  checkList(field, value).forEach((corner, i) => checkPoint(`${field}[${i}]`, corner, limits.shapedPlatform));
}

const zoneChecks: Checks = {
  orbit: period,
  pivot: (field, value) => checkPoint(field, value, LONGEST_ARM),
  swing: /* @__PURE__ */ range(0, 180),
};

const platformChecks = (): Checks => ({
  ...zoneChecks,
  outline,
  angle: range(-360, 360),
  spin: period,
  tilt: range(0, 180),
  startWhenStoodOn: checkBoolean,
  crumble: range(0, 3600),
  returnAfter: range(0, 3600),
});

const NEEDS = [
  ['orbit', 'pivot'],
  ['pivot', 'orbit'],
  ['swing', 'orbit'],
  ['tilt', 'spin'],
  ['returnAfter', 'crumble'],
] as const;

/** Checks all of a platform's or zone's options, and returns a copy. */
export function checkOptions(field: string, given: unknown, zone: boolean): PlatformOptions & ZoneOptions {
  const options = checkBox(field, given, zone, zone ? zoneChecks : platformChecks());
  for (const [key, needed] of NEEDS) {
    if (options[key] !== undefined && options[needed] === undefined)
      refuse(`${field}.${needed}`, undefined, `given together with ${key}`);
  }
  for (const side of options.outline || options.angle || options.spin ? (['width', 'height'] as const) : []) {
    if (options[side] > limits.shapedPlatform)
      refuse(`${field}.${side}`, options[side], `at most ${limits.shapedPlatform} for a shaped or turned platform`);
  }
  return options;
}
