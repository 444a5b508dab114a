import { createWorld, shapeNames, tileShape } from '@surefoot/controller';
import { shippedLevel } from '@surefoot/levels/shipped';
import { expect, test } from 'vitest';
import { LevelCells } from '../../render/level-cells.js';
import { themes } from '../themes.js';
import { chunkSize, paintChunk } from './chunk.js';
import { grainOf } from './survey.js';

test.each([8, 16, 35, 128])('with %i px tiles, paint covers every shape and keeps close to it', (tileSize) => {
  const grain = grainOf({ tileSize });
  for (const name of shapeNames.filter((it) => !/spikes|ladder/.test(it))) {
    const shape = tileShape(name, tileSize);
    const shapeAt = (column, row) => (column === 2 && row === 2 ? shape : null);
    const picture = paintChunk({ tileSize, grain, shapeAt, backgroundAt: () => '.' }, themes.meadow, 0, 0);
    const inCell = (at) => Math.floor((at + 0.5) * grain) - 2 * tileSize;
    const collides = (x, y) => (shape.pixels[inCell(y)]?.[inCell(x)] ?? '.') !== '.';
    let [bare, stray] = [0, 0];
    for (let y = 0; y < chunkSize; y++) {
      for (let x = 0; x < chunkSize; x++) {
        // The tips of square corners are left off.
        const isTip = !(collides(x - 1, y) && collides(x + 1, y)) && !(collides(x, y - 1) && collides(x, y + 1));
        if (collides(x, y) && !isTip && !picture.has(x, y)) bare++;
        if (picture.has(x, y) && (inCell(x + 1) < 0 || inCell(x - 1) >= tileSize || inCell(y + 5) < 0)) stray++;
      }
    }
    expect({ name, bare, stray }).toEqual({ name, bare: 0, stray: 0 });
  }
});

test.each(Object.keys(themes))('in the %s, a pixel is the same whichever chunk paints it', (name) => {
  const level = shippedLevel('2-3');
  const cells = new LevelCells(level, createWorld(level));
  const half = chunkSize / 2;
  const quarter = ({ data }, corner) =>
    Array.from({ length: half }, (_, y) =>
      data
        .slice(((corner + y) * chunkSize + corner) * 4)
        .slice(0, half * 4)
        .join(),
    );
  for (let row = 1; row < 3; row++) {
    for (let column = 5; column < 13; column++) {
      const shifted = paintChunk(cells, themes[name], column + 0.5, row + 0.5);
      expect(quarter(shifted, 0)).toEqual(quarter(paintChunk(cells, themes[name], column, row), half));
      expect(quarter(shifted, half)).toEqual(quarter(paintChunk(cells, themes[name], column + 1, row + 1), 0));
    }
  }
});
