import { expect, test } from 'vitest';
import { themes } from '../../art/themes.js';
import { blankLevel } from '../model/blank.js';
import { EditedLevel } from '../model/edited-level.js';
import { Workbench } from '../tools/workbench.js';
import { LiveCells } from './live-cells.js';
import { Overview } from './overview.js';
import { TerrainChunks } from './terrain-chunks.js';

const view = { x: 0, y: 0, width: 384, height: 288 };

function watch(level: EditedLevel) {
  const atlas = new Map();
  const cells = new LiveCells(new Workbench(level));
  let uploads = 0;
  const chunks = new TerrainChunks((picture, { x, y }) => {
    uploads++;
    atlas.set(`${x} ${y}`, Buffer.from(picture.data).toString('base64'));
  });
  level.watch({ cell: (_, column, row) => chunks.touch(cells, column, row) });
  return (hasTime = true, seen = view) => {
    uploads = 0;
    const { chunks: shown, isComplete } = chunks.update(cells, themes.meadow, seen, () => hasTime);
    return {
      uploads,
      isComplete,
      pictures: new Map(shown.map(({ place: { x, y } }) => [`${x} ${y}`, atlas.get(`${x} ${y}`)])),
    };
  };
}

test('a cell on a corner repaints four chunks, and the result is what a fresh painting gives', () => {
  const level = new EditedLevel(blankLevel(1024, 128));
  const update = watch(level);
  update();
  level.setCell(level.layers[0], 6, 6, 1);
  const { uploads, pictures } = update();
  expect(uploads).toBe(4);
  expect(pictures).toEqual(watch(level)().pictures);
  expect(update().uploads).toBe(0);
});

test('with no time to spare it paints the first view whole, and after that one chunk a frame', () => {
  const update = watch(new EditedLevel(blankLevel()));
  expect(update(false).isComplete).toBe(true);
  const beside = { ...view, x: view.width };
  expect(Array.from({ length: 12 }, () => update(false, beside).isComplete).indexOf(true)).toBe(11);
});

test('a first view from far away is still spread over frames', () => {
  const update = watch(new EditedLevel(blankLevel(1024, 128)));
  expect(update(false, { ...view, width: 3000, height: 2000 }).isComplete).toBe(false);
});

test('the overview changes by one pixel for one cell, and follows an undo and a resize', () => {
  const level = new EditedLevel(blankLevel(1024, 128));
  const overview = new Overview(level);
  const isFresh = () => Buffer.compare(overview.bitmap.data, new Overview(level).bitmap.data) === 0;
  overview.takeChanges();
  level.setCell(level.layers[0], 900, 7, 1);
  expect([overview.takeChanges(), isFresh()]).toEqual([{ x: 900, y: 7, width: 1, height: 1 }, true]);
  level.undo();
  expect(isFresh()).toBe(true);
  level.resize({ column: -3, row: 120, columns: 9000, rows: 8 });
  expect([overview.bitmap.width, isFresh()]).toEqual([3000, true]);
});
