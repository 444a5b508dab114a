import { tileShape } from '@surefoot/controller';
import { parseAscii, parseLevelJson, writeLevelJson } from '@surefoot/levels';
import { shippedLevel, shippedNumbers } from '@surefoot/levels/shipped';
import { describe, expect, test } from 'vitest';
import { blankLevel } from './blank.js';
import { EditedLevel, undoDepth } from './edited-level.js';
import { refusalOf, warningsOf } from './problems.js';
import { anchoredArea } from './resize.js';
import { addShapes, shapeNumber } from './shapes.js';
import { startPoint } from './start-point.js';

describe('opening a level', () => {
  test.each(shippedNumbers)('%s comes back as it was', (number) => {
    expect(new EditedLevel(shippedLevel(number)).toDocument()).toStrictEqual(shippedLevel(number));
  });

  test('keeps ragged decor, layers of any name and fields that it does not know', () => {
    const level = { ...parseAscii('P..\n###'), decor: { background: ['T', '', 'xxxxxx'], fog: ['🌫.'] }, music: 'calm' };
    const edited = new EditedLevel(level);
    expect(edited.toDocument()).toStrictEqual(level);
    edited.setCell(edited.layers[3], 2, 1, 0x7e);
    expect(edited.toDocument()).toStrictEqual({ ...level, decor: { ...level.decor, fog: ['🌫..', '..~'] } });
  });

  test('never changes what it was given, or what it has handed out', () => {
    const level = blankLevel();
    const edited = new EditedLevel(level);
    const copy = edited.toDocument();
    edited.setCell(edited.layers[0], 0, 0, 1);
    expect([level, copy]).toEqual([blankLevel(), blankLevel()]);
  });
});

describe('history', () => {
  test('a step that changes one cell twice is undone and redone whole', () => {
    const edited = new EditedLevel(parseAscii('P.\n##'));
    const before = edited.toDocument();
    edited.setCell(edited.layers[0], 1, 0, 1);
    edited.setCell(edited.layers[0], 1, 0, shapeNumber(edited, tileShape('plank')));
    edited.undo();
    expect(edited.toDocument()).toStrictEqual(before);
    edited.redo();
    expect(edited.shapeAt(1, 0)?.name).toBe('plank');
  });

  test('a step that changes nothing is no step, and leaves redo alone', () => {
    const edited = new EditedLevel(parseAscii('P.\n##'));
    edited.setCell(edited.layers[0], 1, 0, 1);
    edited.undo();
    edited.setCell(edited.layers[0], 0, 1, 1);
    edited.setCell(edited.layers[0], 2, 0, 1);
    edited.commit();
    expect([edited.canUndo, edited.canRedo]).toEqual([false, true]);
    edited.setCell(edited.layers[0], 0, 0, 1);
    edited.commit();
    expect([edited.canUndo, edited.canRedo]).toEqual([true, false]);
  });

  test('forgets the oldest steps past its depth', () => {
    const edited = new EditedLevel(blankLevel());
    for (let step = 1; step <= undoDepth + 5; step++) {
      edited.setOutline({ ...edited.outline, name: String(step) });
      edited.commit();
    }
    while (edited.canUndo) edited.undo();
    expect(edited.outline.name).toBe('5');
  });
});

describe('resizing', () => {
  const level = parseAscii('[map]\nP.o\n##=\n[background]\n.T');

  test('growing up and to the left moves the origin and nothing else', () => {
    const edited = new EditedLevel(level);
    edited.resize(anchoredArea(level, 4, 3, { x: 1, y: 1 }));
    const grown = edited.toDocument();
    expect(grown).toMatchObject({ origin: { x: -16, y: -16 }, spawn: level.spawn, entities: level.entities });
    expect(grown.cells).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2]);
    expect(grown.decor).toEqual({ background: ['....', '..T.', '....'] });
    expect(parseLevelJson(writeLevelJson(grown))).toEqual([grown]);
  });

  test('shrinking keeps the things that are left outside, says so, and can be undone', () => {
    const edited = new EditedLevel(level);
    edited.resize(anchoredArea(level, 2, 2, { x: 0, y: 0 }));
    expect(warningsOf(edited).map(({ warning }) => warning)).toEqual([
      'There is no goal.',
      '1 thing is outside the level.',
    ]);
    edited.undo();
    expect(edited.toDocument()).toStrictEqual(level);
  });

  test.each([
    [0, 5, /whole numbers from 1/],
    [2.5, 5, /whole numbers from 1/],
    [5000, 5000, /16777216 cells at most/],
    [2_000_000, 1, /The limit is 16000000 px/],
  ])('refuses %d × %d', (columns, rows, reason) => {
    const edited = new EditedLevel(level);
    expect(() => edited.resize({ column: 0, row: 0, columns, rows })).toThrow(reason);
    expect(edited.toDocument()).toStrictEqual(level);
  });
});

test('a shape is stored once, whatever it is called, and a surface makes it another', () => {
  const edited = new EditedLevel(blankLevel());
  const ice = { ...tileShape('solid'), surface: { friction: 0.1 } };
  expect(shapeNumber(edited, { ...tileShape('solid'), name: 'rock' })).toBe(1);
  expect(addShapes(edited, [ice, tileShape('solid'), { ...ice }])).toBe(1);
  expect(shapeNumber(edited, ice)).toBe(2);
});

test('play starts in the cell of the cursor, or the nearest with room for the body', () => {
  const edited = new EditedLevel(parseAscii(['P.#.', '..#.', '.##.', '..##', '####'].join('\n')));
  const from = (x: number, y: number, height = 14) => startPoint(edited, { x, y }, { width: 10, height });
  expect(from(3, 20)).toEqual({ x: 8, y: 32 });
  expect(from(20, 70)).toEqual({ x: 24, y: 64 });
  expect(from(20, 70, 24)).toEqual({ x: 24, y: 32 });
  expect([from(40, 20), from(-1, 20)]).toEqual([undefined, undefined]);
});

test('says why settings or things could not be played', () => {
  const level = blankLevel();
  const walker = { type: 'walker', x: 0, y: 0, width: 16, height: 16, properties: { speed: 'fast' } };
  expect(refusalOf(level)).toBeUndefined();
  expect(refusalOf({ ...level, settings: { tuning: { runSped: 3 } } })).toMatch(/runSped/);
  expect(refusalOf({ ...level, entities: [walker] })).toMatch(/speed "fast"/);
});
