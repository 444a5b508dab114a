import * as shipped from '@surefoot/controller/abilities';
import { stage, type Staging, trace } from '@surefoot/scenarios';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { charts } from './charts.js';
import {
  type Crowd,
  crowds,
  crowdsAmongMachines,
  crushes,
  keepsApart,
  resumesTogether,
  turnsTogether,
} from './crowds.js';
import {
  ignoresGlances,
  ignoresStrangers,
  matchesXState,
  mirrors,
  resumes,
  settles,
  staysSound,
  turns,
} from './laws.js';
import { machines, staysClear } from './machines.js';
import { meddlings, replaysAlike } from './meddling.js';
import { convoys, squeezes } from './squeezes.js';
import { trials } from './trials.js';
import { canTurn, DIRECTIONS } from './turn.js';

const seed = Number(process.env.SEED ?? 1);

function assertLaw(numRuns: number, law: (staging: Staging) => number, source = trials): void {
  let ticks = 0;
  fc.assert(
    fc.property(source, ({ staging }) => void (ticks += law(staging))),
    { seed, numRuns },
  );
  expect(ticks).toBeGreaterThan(20 * numRuns);
}

const opening = (staging: Staging, steps: number): Staging => ({ ...staging, script: staging.script.slice(0, steps) });

function assertAmongBodies(numRuns: number, law: (crowd: Crowd) => number, source = crowds): void {
  let ticks = 0;
  const brief = (crowd: Crowd) => ({ ...crowd, trial: { ...crowd.trial, staging: opening(crowd.trial.staging, 20) } });
  fc.assert(
    fc.property(source, (crowd) => void (ticks += law(brief(crowd)))),
    { seed, numRuns },
  );
  expect(ticks).toBeGreaterThan(20 * numRuns);
}

describe.each([
  ['with no abilities', [], 2],
  ['with every ability', Object.values(shipped), 1],
])('%s', (_, abilities, share) => {
  test('it is never in or through a solid, `grounded` is true, no jump is spare, and every number is finite', () => {
    assertLaw(50 * share, (staging) => staysSound(staging, abilities));
  });

  test('a mirrored level with mirrored input gives the mirrored trace', () => {
    assertLaw(20 * share, (staging) => mirrors(staging, abilities));
  });

  test.each(DIRECTIONS)('a level turned %s with its gravity and input gives the turned trace', (way) => {
    const source = trials.filter(({ staging }) => canTurn(staging));
    assertLaw(6 * share, (staging) => turns(opening(staging, 30), way, abilities), source);
  });

  test.each(DIRECTIONS)('so do bodies that push and carry each other, turned %s', (way) => {
    const source = crowds.filter(({ trial }) => canTurn(trial.staging));
    assertAmongBodies(4 * share, (crowd) => turnsTogether(crowd, way, abilities), source);
  });

  test('bodies that step in any order never come to overlap, and no rider has a gap under it', () => {
    assertAmongBodies(20 * share, (crowd) => keepsApart(crowd, abilities));
  });

  test('bodies that are moved through JSON to either runtime have the same future', () => {
    assertAmongBodies(3 * share, (crowd) => resumesTogether(crowd, 37, abilities));
  });

  test('a solid character that it never meets changes nothing', () => {
    assertLaw(10 * share, (staging) => ignoresStrangers(opening(staging, 30), abilities));
  });

  test('an ability that only looks around changes nothing', () => {
    assertLaw(10 * share, (staging) => ignoresGlances(opening(staging, 30)));
  });

  test('under steady input in a steady place, the state settles', () => {
    assertLaw(20 * share, (staging) => settles(opening(staging, 10), abilities));
  });

  test('a snapshot, through JSON into a fresh instance, has the same future', () => {
    assertLaw(6 * share, (staging) => resumes(opening(staging, 30), 41, ['compiled'], abilities));
  });

  test('both runtimes give the same states and signals, and take each other’s snapshots', () => {
    assertLaw(12 * share, (staging) => resumes(opening(staging, 30), 97, ['actor', 'actor', 'compiled'], abilities));
  });

  test('XState’s own interpreter gives them too', () => {
    assertLaw(5 * share, (staging) => matchesXState(opening(staging, 20), abilities));
  });
});

test('squeezed among slopes, it slips free or is crushed, and is never left in or through a solid', () => {
  assertLaw(3000, staysSound, squeezes);
});

test('among platforms that move alike, it is never left in or through a solid', () => {
  assertLaw(400, staysSound, convoys);
});

test.each([
  ['that platforms press together', crushes, 1500],
  ['among shaped and turning platforms', crowdsAmongMachines, 30],
])('bodies %s never come to overlap', (_, source, numRuns) => {
  assertAmongBodies(numRuns, keepsApart, source);
});

describe('among shaped, turning, swinging and crumbling platforms', () => {
  test('it is never left in one, and `grounded` is true', () => {
    assertLaw(40, (staging) => staysClear(opening(staging, 40)), machines);
  });

  test('a mirrored level gives the mirrored trace', () => {
    assertLaw(15, (staging) => mirrors(opening(staging, 30)), machines);
  });

  test('a snapshot has the same future', () => {
    assertLaw(8, (staging) => resumes(opening(staging, 30), 41, ['compiled', 'actor']), machines);
  });
});

test('calls in the middle of a frame, from callbacks and on stale handles are recorded, and replay alike', () => {
  fc.assert(
    fc.property(meddlings, (meddling) => void replaysAlike(meddling)),
    { seed, numRuns: 15 },
  );
});

test('with a random chart, all three run the same actions in the same order', () => {
  const property = fc.property(charts, trials, (ability, { staging }) => {
    const brief = (ticks: number) => Math.min(ticks, 6);
    const script = staging.script
      .slice(0, 12)
      .map((step) => ('ticks' in step ? { ...step, ticks: brief(step.ticks) } : step));
    // Dying by itself, not by `kill`, is the one transition that leaves every region at once.
    const { level, tuning } = staging;
    const trap = { ...level.spawn, x: level.spawn.x - 99, width: 198, height: 1, hazard: {} };
    const zones = script.length % 2 ? [{ ...trap, y: trap.y - tuning.height - 9, path: [trap] }] : [];
    const run = { ...staging, script, level: { ...level, zones } };
    matchesXState(run, [ability]);
    resumes(run, 13, ['actor', 'compiled'], [ability]);
  });
  fc.assert(property, { seed, numRuns: Number(process.env.CHARTS ?? 40) });
});

describe('the trials', () => {
  const sample = fc.sample(trials, { seed: 1, numRuns: 80 });

  test('reach every state and signal, and are mostly alive', () => {
    const frames = sample.flatMap(({ staging }) => trace(staging));
    const signals = frames.flatMap((frame) => frame.signals as any[]);
    expect(new Set(frames.map(({ state }) => state)).size).toBe(6);
    expect(new Set(signals.map(({ type }) => type)).size).toBe(16);
    expect(signals.map(({ cause }) => cause)).toEqual(expect.arrayContaining(['crushed', 'fell', 'spikes']));
    expect(frames.filter(({ state }) => state === 'dead').length / frames.length).toBeLessThan(0.4);
  });

  test('print as scenarios that play the same', () => {
    for (const { staging, setup } of sample.filter((trial) => trial.staging.level.tileSize <= 35).slice(0, 12)) {
      expect(JSON.stringify(trace(stage(JSON.parse(JSON.stringify(setup())))))).toBe(JSON.stringify(trace(staging)));
    }
  });
});
