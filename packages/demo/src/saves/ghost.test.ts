import fc from 'fast-check';
import { expect, it } from 'vitest';
import { GhostRecorder, openGhost } from './ghost.js';

function recorded(positions) {
  const recorder = new GhostRecorder();
  for (const position of positions) recorder.add(position);
  return recorder.text;
}

const running = (ticks) => Array.from({ length: ticks + 1 }, (_, tick) => ({ x: tick * 2, y: -10 }));

it('gives back every third position, wherever it is', () => {
  const place = fc.integer({ min: -1e7, max: 1e7 });
  fc.assert(
    fc.property(fc.array(fc.record({ x: place, y: place })), (positions) => {
      const at = openGhost(recorded(positions));
      for (let tick = 0; tick < positions.length; tick += 3) expect(at(tick)).toEqual({ ...positions[tick] });
    }),
  );
});

it('glides between positions, and is gone when its run is over', () => {
  const at = openGhost(recorded(running(6)));
  expect(at(4).x).toBeCloseTo(8);
  expect([at(6), at(9), at(-1)]).toEqual([{ x: 12, y: -10 }, undefined, undefined]);
});

it('does not glide back to a checkpoint', () => {
  const at = openGhost(recorded([500, 500, 500, 20].map((x) => ({ x, y: 0 }))));
  expect([at(2).x, at(3).x]).toEqual([500, 20]);
});

it('takes 40 characters for a second of running, and stops after ten minutes', () => {
  expect(recorded(running(59))).toHaveLength(40);
  expect(recorded(running(60 * 60 * 11))).toHaveLength(40 * 600);
});
