import { expect, test } from 'vitest';
import { dash } from '../abilities/index.js';
import { createCharacter, createUnits, createWorld, jumpFromHeight, levelFromShapes, presets } from '../index.js';

const units = createUnits({ pixelsPerMetre: 32, origin: { x: 64, y: 320 } });

test('points turn about the origin, and vectors do not', () => {
  expect(units.toMetres({ x: 96, y: 256 })).toEqual({ x: 1, y: 2 });
  expect(units.toPixels({ x: 1, y: 2 })).toEqual({ x: 96, y: 256 });
  expect(units.vectorToMetres({ x: -16, y: 0 })).toEqual({ x: -0.5, y: 0 });
  expect(units.vectorToPixels({ x: 0, y: 10 })).toEqual({ x: 0, y: -320 });
});

test('boxes go by their centre, and neighbours stay flush', () => {
  const box = { x: 2, y: -0.5, width: 4, height: 1 };
  expect(units.boxToPixels(box)).toEqual({ x: 64, y: 320, width: 128, height: 32 });
  expect(units.boxToMetres(units.boxToPixels(box))).toEqual(box);
  const [a, b] = [0.35, 1.05].map((x) => units.boxToPixels({ x, y: 0, width: 0.7, height: 1 }));
  expect(a.x + a.width).toBe(b.x);
});

test('tuning converts lengths and speeds only, and only the fields given', () => {
  const pixels = units.tuningToPixels({ width: 0.6, runSpeed: 6, coyoteTime: 0.1, dashSpeed: 10 }, [dash]);
  expect(pixels).toEqual({ width: 19, runSpeed: 192, coyoteTime: 0.1, dashSpeed: 320 });
  expect(units.tuningToPixels(units.tuningToMetres(presets.snappy))).toEqual(presets.snappy);
});

test('a jump tuned to 2 m goes 2 m up', () => {
  const floor = units.boxToPixels({ x: 0, y: -0.5, width: 4, height: 1 });
  const level = levelFromShapes([{ rect: floor }], { spawn: units.toPixels({ x: 0, y: 0 }) });
  const tuning = units.tuningToPixels(jumpFromHeight({ height: 2, timeToApex: 0.4 }));
  const hero = createCharacter({ world: createWorld(level), position: level.spawn, tuning });
  const heights = Array.from({ length: 40 }, () => (hero.step({ jump: true }), units.toMetres(hero.position).y));
  expect(Math.max(...heights)).toBeCloseTo(2);
});

test('bad input is named', () => {
  expect(() => createUnits({ pixelsPerMetre: 0 })).toThrow('pixelsPerMetre is 0');
  expect(() => units.toPixels({ x: 1, y: Number.NaN })).toThrow('metres.y is NaN');
  expect(() => units.tuningToPixels({ dashSpeed: 1 })).toThrow('tuning.dashSpeed (1) is unknown');
});
