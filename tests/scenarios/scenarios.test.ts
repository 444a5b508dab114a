import {
  castFor,
  type Expectation,
  faults,
  mirror,
  mirrorFrame,
  scenarios,
  Showing,
  stage,
  trace,
} from '@surefoot/scenarios';
import { describe, expect, test } from 'vitest';
import { Referee } from '../invariants/referee.js';

const all = Object.values(scenarios).flat();

describe.each(all)('$name: $title', (scenario) => {
  const setups = [scenario, ...(scenario.variants ?? []).map((variant) => ({ ...scenario, ...variant }))];

  test.each(['actor', 'compiled'] as const)('on the %s runtime, and mirrored', (runtime) => {
    for (const [variant, setup] of setups.entries()) {
      const staging = stage(setup);
      const frames = trace(staging, castFor(staging, runtime));
      expect(faults(setup, frames), `variant ${variant}`).toEqual([]);
      const mirrored = mirror(staging);
      const mirroredFrames = trace(mirrored, castFor(mirrored, runtime)).map(mirrorFrame);
      expect(JSON.stringify(mirroredFrames) === JSON.stringify(frames), `variant ${variant} mirrored`).toBe(true);
    }
  });

  test('passes in the game that the demo shows', () => {
    const showing = new Showing(scenario);
    for (let tick = 0; tick <= showing.ticks; tick++) showing.game.step(showing.next());
    expect(showing.faults).toEqual([]);
  });

  test('keeps the invariants', () => {
    for (const staging of setups.map((setup) => stage(setup))) {
      expect(() => new Referee(castFor(staging, 'compiled')).run(staging)).not.toThrow();
    }
  });
});

test('scenarios are JSON, and each has a name of its own', () => {
  expect(JSON.parse(JSON.stringify(all))).toEqual(all);
  expect(new Set(all.map(({ name }) => name)).size).toBe(all.length);
});

test.each<[Expectation, string]>([
  [{ always: { grounded: true } }, 'On tick 1, grounded is false, not true'],
  [{ always: { x: 8 }, from: 9 }, 'The run has no ticks 9 to -1'],
  [{ at: -1, is: { x: [9, 10] } }, 'On tick 4, x is 8, not from 9 to 10'],
  [{ sometime: { state: 'run' } }, 'No tick has {"state":"run"}'],
  [{ highest: 16 }, 'The least y is -9.0'],
  [{ signal: 'jumped', times: 2 }, 'jumped came 1 times, not 2'],
  [{ signal: 'jumped', times: 1, with: { coyote: true } }, 'In jumped, coyote is false, not true'],
  [{ sameAs: { tuning: { gravity: 900 } } }, 'On tick 2, y is'],
  [{ repeats: 2 }, 'On tick 3, y is'],
])('the verdict finds %j unmet', (expectation, words) => {
  const setup = { level: 'P\n#', script: [{ ticks: 4, jump: true }], expect: [expectation] };
  expect(faults(setup, trace(stage(setup)))).toEqual([expect.stringContaining(words)]);
});
