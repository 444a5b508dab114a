import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Piece } from '../collision/piece.js';
import { BodyGrid } from './body-grid.js';

// Some lie so far off that their cells have the same numbers as those near the origin.
const place = fc
  .tuple(fc.integer({ min: -150, max: 150 }), fc.constantFrom(0, 0, 0, 1 << 21))
  .map(([near, far]) => near + far);
const side = fc.integer({ min: 1, max: 100 });
const box = fc
  .tuple(place, place, side, side)
  .map(([x, y, w, h]) => ({ left: x, top: y, right: x + w, bottom: y + h }));

test('it finds each box in a window once, however they come, move and go', () => {
  const changes = fc.array(fc.tuple(fc.nat(20), fc.option(box), box), { minLength: 60, maxLength: 60 });
  const property = fc.property(changes, (list) => {
    const grid = new BodyGrid<any>(6);
    const filed = new Map<number, any>();
    for (const [id, to, window] of list) {
      const body = filed.get(id);
      if (to && body) {
        Object.assign(body.piece, to);
        grid.update(body);
      } else if (to) {
        filed.set(id, { piece: Object.assign(new Piece(), to, { id }), cell: 0, next: undefined });
        grid.add(filed.get(id));
      } else if (filed.delete(id)) grid.remove(body);

      const found: number[] = [];
      grid.gather({ ...window, add: (piece) => found.push(piece.id) }, { meets: () => true });
      const { left, top, right, bottom } = window;
      const within = [...filed].filter(([, { piece }]) => piece.overlaps(left, top, right, bottom));
      expect(found.sort((a, b) => a - b)).toEqual(within.map(([key]) => key).sort((a, b) => a - b));
      expect(grid.size).toBe(filed.size);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
