import { tileShape } from '@surefoot/controller';
import { type LevelDocument, parseAscii, parseLevelJson, writeLevelJson } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { blankLevel } from '../model/blank.js';
import { EditedLevel } from '../model/edited-level.js';
import { refusalOf } from '../model/problems.js';
import { brushOf, turned } from './brush.js';
import { catalog } from './catalog.js';
import { Hand } from './hand.js';
import { Workbench } from './workbench.js';

const characters = { solid: '#', plank: '=', slope45: '/', 'slope45:x': '\\' };

function open(source: string | LevelDocument) {
  const level = new EditedLevel(typeof source === 'string' ? parseAscii(source.replaceAll(' ', '\n')) : source);
  const bench = new Workbench(level);
  const hand = new Hand(bench);
  const at = ([column, row], keys = {}) => ({ x: column * 16 + 8, y: row * 16 + 8, reach: 3, ...keys });
  /** Presses, moves and lets go, through the middles of cells. */
  const drag = (tool, cells, keys = {}) => {
    bench.choose({ tool });
    hand.press(at(cells[0], keys));
    for (const cell of cells.slice(1)) hand.move(at(cell, keys));
    hand.release();
  };
  const place = (label, cells) => {
    bench.choose({ item: catalog.find((item) => item.label === label) });
    drag('place', cells);
  };
  const picture = () => {
    const line = (row) =>
      Array.from({ length: level.outline.columns }, (_, column) => characters[level.shapeAt(column, row)?.name] ?? '.');
    return Array.from({ length: level.outline.rows }, (_, row) => line(row).join('')).join(' ');
  };
  return { level, bench, hand, at, drag, place, picture };
}

describe('cells', () => {
  test('a quick stroke has no gaps, stops at the edge, and is one step', () => {
    const { level, drag, picture } = open('P.... ..... .....');
    drag('paint', [
      [0, 0],
      [2, 2],
      [9, 2],
    ]);
    expect(picture()).toBe('#.... .#... ..###');
    level.undo();
    expect([picture(), level.canUndo]).toEqual(['..... ..... .....', false]);
  });

  test('Shift joins a line to the last stroke, and the right button erases', () => {
    const { drag, picture } = open('P....');
    drag('paint', [[0, 0]]);
    drag('paint', [[4, 0]], { shift: true });
    drag('paint', [[2, 0]], { secondary: true });
    expect(picture()).toBe('##.##');
  });

  test('a rectangle is dragged from any corner', () => {
    const { drag, picture } = open('P... .... ....');
    drag('rectangle', [
      [2, 1],
      [3, 2],
      [1, -4],
    ]);
    expect(picture()).toBe('.##. .##. ....');
  });

  test('a fill stops at other tiles, and does not leak through corners', () => {
    const { bench, drag, picture } = open('P.#. .#.. #...');
    bench.chooseTile(tileShape('plank'));
    drag('fill', [[0, 0]]);
    expect(picture()).toBe('==#. =#.. #...');
  });

  test('a fill covers 1024 × 128 cells', () => {
    const { level, drag } = open(blankLevel(1024, 128));
    drag('fill', [[5, 5]]);
    expect(level.toDocument().cells.includes(0)).toBe(false);
  });

  test('a picked block is stamped flipped, and its empty cells leave the level alone', () => {
    const { bench, drag, picture } = open('./P.== /#..==');
    drag('pick', [
      [0, 0],
      [1, 1],
    ]);
    expect(bench.choices.tool).toBe('paint');
    bench.turnBrush('flipX');
    drag('paint', [[4, 0]]);
    expect(picture()).toBe('./..\\= /#..#\\');
  });

  test('a surface stays on the brush from shape to shape, until it is taken off', () => {
    const { level, bench, drag } = open('P.');
    bench.chooseSurface({ friction: 0.1 });
    bench.chooseTile(tileShape('slope45'));
    drag('paint', [[0, 0]]);
    bench.chooseSurface({});
    drag('paint', [[1, 0]]);
    expect(level.outline.shapes).toStrictEqual([
      { ...tileShape('slope45'), surface: { friction: 0.1 } },
      tileShape('slope45'),
    ]);
  });

  test('each layer is painted and erased on its own', () => {
    const { level, bench, drag, picture } = open('P.. ###');
    bench.chooseLayer(1);
    drag('paint', [
      [0, 1],
      [2, 1],
    ]);
    drag('erase', [[1, 1]]);
    expect([picture(), level.toDocument().decor]).toEqual(['... ###', { background: ['...', '#.#'] }]);
  });

  test('a stroke that is given up leaves nothing', () => {
    const { level, hand, at } = open('P..');
    hand.press(at([1, 0]));
    hand.abandon();
    expect([level.toDocument(), level.canUndo]).toEqual([parseAscii('P..'), false]);
  });
});

describe('things', () => {
  test.each(catalog.map(({ label }) => label))('a new %s can be saved and played', (label) => {
    const { level, place } = open(blankLevel());
    place(label, [[9, 9]]);
    expect(level.toDocument()).not.toEqual(blankLevel());
    expect(refusalOf(level.outline)).toBeUndefined();
    expect(parseLevelJson(writeLevelJson(level.toDocument()))).toEqual([level.toDocument()]);
  });

  test('are placed where a text level puts them, and coins do not pile up', () => {
    const { level, place } = open('P....');
    place('Coin', [
      [0, 0],
      [2, 0],
      [1, 0],
    ]);
    place('Goal', [
      [0, 0],
      [3, 0],
    ]);
    place('Spawn', [[4, 0]]);
    const { entities, spawn } = parseAscii('oooGP');
    expect(level.outline).toMatchObject({ entities, spawn });
  });

  test('a zone is dragged to size, and resized by a corner but never inside out', () => {
    const { level, place, drag } = open(blankLevel());
    place('Lava', [
      [5, 5],
      [3, 4],
    ]);
    expect(level.outline.zones).toEqual([{ x: 48, y: 64, width: 48, height: 32, hazard: { cause: 'lava' } }]);
    drag('select', [
      [2.4, 3.4],
      [1.4, 12],
    ]);
    expect(level.outline.zones).toMatchObject([{ x: 32, y: 88, width: 64, height: 8 }]);
  });

  test('a platform takes its path along, and points are dragged, put in and removed', () => {
    const { level, place, drag } = open(blankLevel());
    const platform = () => level.outline.platforms[0];
    place('Platform', [[2, 2]]);
    drag('select', [
      [3, 1.75],
      [4, 2.75],
    ]);
    expect(platform()).toMatchObject({ x: 48, y: 48, path: [{ x: 128, y: 48 }] });
    drag('select', [
      [9, 2.75],
      [10, 2.75],
    ]);
    drag('select', [
      [7, 2.75],
      [7, 0.75],
    ]);
    expect(platform().path).toEqual([
      { x: 96, y: 16 },
      { x: 144, y: 48 },
    ]);
    drag('select', [[10, 2.75]], { secondary: true });
    expect(platform().path).toEqual([{ x: 96, y: 16 }]);
  });

  test('a coin inside a zone can be reached, and a box selects several but cannot delete the spawn', () => {
    const { level, bench, place, drag } = open('..... .Poo. .....');
    place('Trigger', [
      [2, 1],
      [3, 2],
    ]);
    drag('select', [
      [2, 1],
      [2, 0],
    ]);
    expect([level.outline.entities[0].y, level.outline.zones[0].y]).toEqual([0, 16]);
    drag('select', [
      [0, 0],
      [2, 2],
    ]);
    bench.deleteSelection();
    expect(level.outline).toMatchObject({ zones: [], entities: [{ x: 48 }], spawn: { x: 24, y: 32 } });
  });

  test('a click only selects, and an undo that changes the lists clears the selection', () => {
    const { level, bench, drag } = open('Poo');
    drag('select', [
      [1, 0],
      [1.1, 0],
    ]);
    expect([bench.choices.selection.length, level.canUndo]).toEqual([1, false]);
    bench.deleteSelection();
    drag('select', [[2, 0]]);
    bench.travel('undo');
    expect(bench.choices.selection).toEqual([]);
  });
});

describe('imported art', () => {
  const sprite = (x, more = {}) => ({ x, y: 0, width: 16, height: 16, tile: 8, ...more });
  const grid = { x: 16, y: 16, cellWidth: 16, cellHeight: 16, columns: 1, rows: 1, cells: [9] };
  const level = {
    ...parseAscii('Poo. ####'),
    art: {
      images: [{ path: 'tiles.png' }],
      tiles: [{ image: 0, x: 0, y: 0, width: 16, height: 16 }],
      layers: [
        { name: 'Tiles', grid },
        { name: 'Loose', sprites: [sprite(16, { entity: 0 }), sprite(32, { entity: 1 }), sprite(48)] },
      ],
    },
  };

  test('a grid grows to take a tile outside it', () => {
    const opened = open(level);
    opened.bench.chooseLayer(3);
    opened.drag('pick', [[1, 1]]);
    opened.drag('paint', [[0, 0]]);
    expect(opened.level.toDocument().art.layers[0].grid).toEqual({
      ...grid,
      x: 0,
      y: 0,
      columns: 2,
      rows: 2,
      cells: [9, 0, 0, 9],
    });
  });

  test('the eraser takes loose tiles, and leaves the pictures of things', () => {
    const opened = open(level);
    opened.bench.chooseLayer(4);
    opened.drag('erase', [
      [0, 0],
      [3, 0],
    ]);
    expect(opened.level.toDocument().art.layers[1]).toEqual({
      name: 'Loose',
      sprites: level.art.layers[1].sprites.slice(0, 2),
    });
  });

  test('a picture is deleted, moved and copied with its thing', () => {
    const opened = open(level);
    opened.drag('select', [[1, 0]], { secondary: true });
    opened.drag('select', [
      [2, 0],
      [1, 0],
    ]);
    opened.bench.duplicateSelection();
    expect(opened.level.outline.art.layers[1].sprites).toEqual([
      sprite(16, { entity: 0 }),
      sprite(48),
      sprite(32, { entity: 1 }),
    ]);
  });

  test('a tile turns through the flips that Tiled writes for 90°, 180° and 270°', () => {
    const turns = [8];
    for (let count = 0; count < 4; count++) turns.push(turned(brushOf(turns.at(-1)), 'art', 'turn').tiles[0]);
    expect(turns.map((tile) => tile - 8)).toEqual([0, 4 + 1, 1 + 2, 4 + 2, 0]);
  });
});
