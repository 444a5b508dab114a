import { expect, it } from 'vitest';
import { nearest } from './nearest.js';

//              back
//   file       other
//   copy drop  import
const boxes = {
  back: { x: 260, y: 0, width: 60, height: 40 },
  file: { x: 0, y: 60, width: 150, height: 200 },
  other: { x: 170, y: 60, width: 150, height: 200 },
  copy: { x: 0, y: 270, width: 80, height: 40 },
  drop: { x: 90, y: 270, width: 60, height: 40 },
  import: { x: 170, y: 270, width: 150, height: 40 },
};

it.each([
  ['file', 'right', 'other'],
  ['file', 'down', 'copy'],
  ['file', 'up', 'back'],
  ['drop', 'right', 'import'],
  ['drop', 'up', 'file'],
  ['import', 'down', 'back'],
  ['back', 'up', 'import'],
  ['file', 'left', undefined],
  ['back', 'left', undefined],
])('from %s, %s leads to %s', (from, direction, to) => {
  const names = Object.keys(boxes).filter((name) => name !== from);
  expect(
    names[
      nearest(
        boxes[from],
        names.map((name) => boxes[name]),
        direction,
      )
    ],
  ).toBe(to);
});
