import { describe, expect, test } from 'vitest';
import { levelFromGrid, levelFromShapes, shapeNames, shapesFromImage, tileShape, transformShape } from '../index.js';

const heights = ({ pixels }) => pixels.map((_, x) => pixels.filter((row) => row[x] !== '.').length);
const points = (...list) => list.map(([x, y]) => ({ x, y }));
const shapesOf = (level) => level.cells.map((id) => level.shapes[id - 1]);
const spawn = { x: 0, y: 0 };

describe('standard shapes', () => {
  test.each([4, 8, 16, 35, 256])('slopes at %i px rise evenly across their cells', (size) => {
    const across = (count, height) => Array.from({ length: count }, (_, x) => height(x));
    const [low, high] = ['slope63Low', 'slope63High'].map((name) => heights(tileShape(name, size)));
    expect(heights(tileShape('slope45', size))).toEqual(across(size, (x) => x + 1));
    expect(['slope26Low', 'slope26High'].flatMap((name) => heights(tileShape(name, size)))).toEqual(
      across(2 * size, (x) => (x >> 1) + 1),
    );
    expect(low.map((height, x) => height + high[x])).toEqual(across(size, (x) => 2 * x + 2));
  });

  test.each([16, 35])('gentle curves at %i px climb two cells, never more than a pixel at a time', (size) => {
    const hill = ['dipLow', 'dipHigh', 'crestLow', 'crestHigh'].flatMap((name, cell) =>
      heights(tileShape(name, size)).map((height) => height + (cell > 1 ? size : 0)),
    );
    expect(new Set(hill.map((height, x) => height - (hill[x - 1] ?? 0)))).toEqual(new Set([0, 1]));
    expect(hill.at(-1)).toBe(2 * size);
  });

  test('a plank is 6 px and spikes are 12 × 7 at 16 px', () => {
    expect(tileShape('plank').pixels.lastIndexOf('='.repeat(16))).toBe(5);
    expect(heights(tileShape('spikes'))).toEqual([0, 0, ...Array(12).fill(7), 0, 0]);
  });

  test('a bad name or size is refused', () => {
    expect(() => tileShape('slope')).toThrow(/name is "slope".*slope45/);
    expect(() => tileShape('solid', 3)).toThrow(/tileSize is 3/);
  });
});

describe('flips and turns', () => {
  test('a mirror image negates the gradient, and a ceiling has a flat top', () => {
    expect(transformShape(tileShape('slope26Low'), { flipX: true })).toMatchObject({
      name: 'slope26Low:x',
      gradient: -0.5,
    });
    expect(transformShape(tileShape('slope45'), { flipY: true })).toMatchObject({ name: 'slope45:y', gradient: 0 });
    expect(transformShape(tileShape('slope26Low'), { diagonal: true }).gradient).toBe(2);
    expect(tileShape('convex:x').gradient).toEqual(
      tileShape('convex')
        .gradient.map((rise) => -rise)
        .reverse(),
    );
  });

  test.each(shapeNames)('%s is itself after four turns, and its name rebuilds it on the way', (name) => {
    let shape = tileShape(name, 35);
    for (let turn = 0; turn < 4; turn++) {
      shape = transformShape(shape, { turns: 1 });
      expect(tileShape(shape.name, 35)).toEqual(shape);
    }
    expect(shape).toEqual(tileShape(name, 35));
  });

  test('a turn is clockwise', () => {
    expect(transformShape({ pixels: ['##..', '....', '....', '....'] }, { turns: 1 }).pixels).toEqual([
      '...#',
      '...#',
      '....',
      '....',
    ]);
  });
});

test('an image is read by colour, a tile at a time', () => {
  const colours = { k: [3, 0, 0, 255], r: [255, 0, 0, 255], w: [255, 255, 255, 255], '.': [0, 0, 0, 0] };
  const data = ['rrrr....', 'w.......', '...k....', 'kkkk....'].flatMap((row) =>
    row.split('').flatMap((letter) => colours[letter]),
  );
  const image = { width: 8, height: 4, data };
  const options = { tileSize: 4, solid: '#000000', oneWay: '#FF0000' };
  expect(shapesFromImage(image, options)).toEqual([{ pixels: ['====', '....', '...#', '####'], gradient: 0 }, null]);
  expect(() => shapesFromImage(image, { tileSize: 5 })).toThrow(/8 × 4.*multiples/);
});

test('a grid of numbers becomes a level', () => {
  const level = levelFromGrid(
    [
      [0, 2],
      [7, -1, 9],
    ],
    { spawn, legend: { 2: 'plank', 9: null } },
  );
  expect(shapesOf(level).map((shape) => shape?.name)).toEqual([
    undefined,
    'plank',
    undefined,
    'solid',
    undefined,
    undefined,
  ]);
  expect(() => levelFromGrid([[0, '#']], { spawn })).toThrow(/grid\[0\]\[1\] is "#"/);
});

describe('figures', () => {
  const paint = (figures, width, height, tileSize = 16) =>
    levelFromShapes(figures, { spawn, tileSize, bounds: { ...spawn, width, height } });

  test.each([
    [['slope45'], 1, 1, [0, 1], [1, 0], [1, 1]],
    [['slope26Low', 'slope26High'], 2, 1, [0, 1], [2, 0], [2, 1]],
    [['slope26High:x', 'slope26Low:x'], 2, 1, [0, 0], [2, 1], [0, 1]],
    [['slope63High', 'slope63Low'], 1, 2, [0, 2], [1, 0], [1, 2]],
  ])('a triangle gives the very pixels of %j', (names, columns, rows, ...corners) => {
    const level = paint(
      [{ polygon: points(...corners.map(([x, y]) => [x * 35, y * 35])) }],
      columns * 35,
      rows * 35,
      35,
    );
    expect(shapesOf(level)).toEqual(names.map((name) => ({ ...tileShape(name, 35), name: undefined })));
  });

  test('a slope a pixel off 45° has gradient 1', () => {
    expect(paint([{ polygon: points([1, 16], [16, 0], [16, 16]) }], 16, 16).shapes[0].gradient).toBe(1);
  });

  test('a tall one-way box has no second floor inside it', () => {
    const level = paint([{ rect: { x: 0, y: 2, width: 4, height: 9 }, kind: 'oneWay' }], 4, 12, 4);
    expect(shapesOf(level).map((shape) => shape?.pixels)).toEqual([
      ['....', '....', '====', '===='],
      undefined,
      undefined,
    ]);
  });

  test('figures that repeat give the same cells together as one at a time', () => {
    const figures = Array.from({ length: 60 }, (_, index) => {
      const [x, y] = [((index * 13) % 44) - 6, ((index * 8) % 36) - 6];
      const box = { x, y, width: 5 + (index % 2) * 8, height: 7 };
      const forms = [{ rect: box }, { ellipse: box }, { polygon: points([x, y + 6], [x + 9, y], [x + 9, y + 6]) }];
      return { ...forms[index % 3], kind: ['solid', 'oneWay', 'hazard', 'solid'][index % 4] };
    });
    const singly = figures.reduce((over, figure) => levelFromShapes([figure], { over }), paint([], 40, 28, 4));
    expect(shapesOf(paint(figures, 40, 28, 4))).toEqual(shapesOf(singly));
  });

  test('a long slope shares two shapes', () => {
    expect(paint([{ polygon: points([0, 4096], [4096, 0], [4096, 4096]) }], 4096, 4096).shapes).toHaveLength(2);
  });

  test('later figures cover earlier ones, but one-way leaves solid alone, and the level under them is unchanged', () => {
    const over = paint([{ rect: { x: 0, y: 0, width: 2, height: 4 } }], 4, 4, 4);
    const before = structuredClone(over);
    const line = { polyline: points([0, 1], [4, 1]), thickness: 1, kind: 'oneWay' };
    const level = levelFromShapes(
      [line, { rect: { x: 1, y: 3, width: 2, height: 1 }, kind: 'hazard', hazard: { cause: 'tar' } }],
      { over },
    );
    expect(level.shapes).toEqual([{ pixels: ['##..', '##==', '##..', '#^^.'], gradient: 0, hazard: { cause: 'tar' } }]);
    expect(over).toEqual(before);
  });

  test('the level holds its figures and spawn, wherever they are', () => {
    const level = levelFromShapes([{ rect: { x: -40, y: 100, width: 60, height: 8 } }], { spawn: { x: 0, y: 64 } });
    expect(level).toMatchObject({ origin: { x: -48, y: 48 }, columns: 5, rows: 4 });
  });

  test('a bad figure is named', () => {
    expect(() => paint([{ polygon: points([0, 0], [1, Number.NaN], [2, 2]) }], 4, 4)).toThrow(
      /figures\[0\]\.polygon\[1\]\.y is NaN/,
    );
    expect(() => levelFromShapes([{ rect: { ...spawn, width: 1e6, height: 1e6 } }], { spawn })).toThrow(
      /number of cells/,
    );
  });
});
