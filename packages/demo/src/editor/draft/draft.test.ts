import { readFileSync } from 'node:fs';
import { tileShape } from '@surefoot/controller';
import { parseLevelJson } from '@surefoot/levels';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blankLevel } from '../model/blank.js';
import { EditedLevel } from '../model/edited-level.js';
import { shapeNumber } from '../model/shapes.js';
import { catalog } from '../tools/catalog.js';
import { Hand } from '../tools/hand.js';
import { Workbench } from '../tools/workbench.js';
import { Draft } from './draft.js';
import { listDrafts, readDraft, removeDraft } from './format.js';
import { draftsOf } from './start.js';

const sample = JSON.parse(readFileSync(new URL('./fixtures/draft-v1.json', import.meta.url), 'utf8'));

function memory(start = {}) {
  const entries = new Map<string, string>(Object.entries(start));
  const size = () => [...entries.values()].join('').length;
  return {
    entries,
    size,
    room: Infinity,
    written: 0,
    get length() {
      return entries.size;
    },
    key: (index) => [...entries.keys()][index] ?? null,
    getItem: (key) => entries.get(key) ?? null,
    removeItem: (key) => void entries.delete(key),
    setItem(key, value) {
      if (size() - (entries.get(key)?.length ?? 0) + value.length > this.room)
        throw new DOMException('Full', 'QuotaExceededError');
      this.written += value.length;
      entries.set(key, value);
    },
  };
}

function start(storage, level = blankLevel(), resumed?) {
  const edited = new EditedLevel(level);
  const draft = new Draft(storage, edited, resumed);
  const paint = (column, row, name = 'solid') => {
    edited.setCell(edited.layers[0], column, row, shapeNumber(edited, tileShape(name)));
    edited.commit();
  };
  return { edited, draft, paint, stored: () => readDraft(storage, draft.id).level };
}

function resume(storage, id) {
  const { level, head } = readDraft(storage, id);
  return start(storage, level, { id, head });
}

test('opens a draft of version 1', () => {
  const { head, level } = readDraft(memory(sample), 'sample');
  expect(head).toMatchObject({ name: 'Old draft', from: 'Sample', edits: 2 });
  expect(level).toMatchObject({ name: 'Old draft', cells: [0, 0, 1, 1, 1, 1], decor: { background: ['T..', '...'] } });
  expect(level).not.toHaveProperty('openSides');
});

test('after any edits, undos and reloads the draft is the level, and undoing all gives back the first', () => {
  const point = fc.record({
    x: fc.integer({ min: -40, max: 400 }),
    y: fc.integer({ min: -40, max: 320 }),
    reach: fc.constant(4),
  });
  const step = fc.record({
    action: fc.constantFrom(
      'paint',
      'rectangle',
      'fill',
      'erase',
      'pick',
      'place',
      'select',
      'undo',
      'redo',
      'resize',
      'turn',
      'reload',
    ),
    from: point,
    to: point,
    choice: fc.nat(99),
  });
  const property = fc.property(fc.array(step, { minLength: 10, maxLength: 25 }), (steps) => {
    const storage = memory();
    let first = blankLevel(20, 18);
    let open = start(storage, first);
    let bench = new Workbench(open.edited);
    for (const { action, from, to, choice } of steps) {
      if (action === 'undo' || action === 'redo') bench.travel(action);
      else if (action === 'turn') {
        bench.chooseLayer(0);
        bench.chooseTile(tileShape('slope26Low'));
        bench.turnBrush('turn');
      } else if (action === 'resize') {
        open.edited.resize({ column: (choice % 5) - 2, row: (choice % 3) - 1, columns: 10 + (choice % 17), rows: 18 });
        open.edited.commit();
      } else if (action === 'reload') {
        open = resume(storage, open.draft.id);
        [bench, first] = [new Workbench(open.edited), open.edited.toDocument()];
      } else {
        const hand = new Hand(bench);
        bench.choose({ tool: action, layerIndex: choice % 3, item: catalog[choice % catalog.length] });
        hand.press(from);
        hand.move(to);
        hand.release();
      }
      expect(open.stored()).toEqual(open.edited.toDocument());
    }
    expect(listDrafts(storage)).toHaveLength(1);
    while (open.edited.canUndo) open.edited.undo();
    expect(open.edited.toDocument()).toEqual(first);
  });
  fc.assert(property, { numRuns: 40, seed: 8 });
});

test('a painted cell writes as much on a 1024 × 128 map as on a small one', () => {
  const [small, large] = [blankLevel(32, 32), blankLevel(1024, 128)].map((level) => {
    const storage = memory();
    const { paint } = start(storage, level);
    storage.written = 0;
    paint(3, 3);
    return storage.written;
  });
  expect(large).toBe(small);
  expect(large).toBeLessThan(700);
});

test('full storage keeps the last draft that fitted, and catches up when there is room', () => {
  const storage = memory();
  const { edited, draft, paint, stored } = start(storage);
  paint(1, 1);
  const [before, entries] = [edited.toDocument(), new Map(storage.entries)];
  // Room for the new shape, but not for the new block as well.
  storage.room = storage.size() + 800;
  paint(20, 1, 'plank');
  expect([draft.status, storage.entries]).toEqual(['full', entries]);
  storage.room = storage.size();
  edited.resize({ column: 0, row: 0, columns: 60, rows: 17 });
  edited.commit();
  expect([draft.status, stored()]).toEqual(['full', before]);
  storage.room = Infinity;
  paint(2, 2);
  expect([draft.status, stored()]).toEqual(['kept', edited.toDocument()]);
});

test('without storage the level can still be edited', () => {
  const { edited, draft, paint } = start(undefined);
  paint(1, 1);
  expect([draft.status, edited.shapeAt(1, 1)?.name]).toEqual(['blocked', 'solid']);
});

test('two tabs on one draft each keep their own work', () => {
  const storage = memory();
  const one = start(storage);
  const two = resume(storage, one.draft.id);
  one.paint(1, 1);
  two.paint(2, 2);
  one.paint(3, 3);
  expect([one.stored(), two.stored()]).toEqual([one.edited.toDocument(), two.edited.toDocument()]);
});

test('a draft that another tab has changed or deleted is no longer called kept, until it is stored again', () => {
  for (const meddle of [removeDraft, (storage, id) => resume(storage, id).paint(2, 2)]) {
    const storage = memory();
    const { draft, edited, paint, stored } = start(storage);
    paint(1, 1);
    draft.verify();
    expect(draft.status).toBe('kept');
    meddle(storage, draft.id);
    draft.verify();
    expect(draft.status).toBe('taken');
    draft.save();
    expect([draft.status, stored()]).toEqual(['kept', edited.toDocument()]);
  }
});

test('a draft belongs to the level that it began as, not to another of the same name', () => {
  const storage = memory();
  const { draft, edited } = start(storage, blankLevel(20, 18));
  edited.resize({ column: 0, row: 0, columns: 30, rows: 18 });
  edited.commit();
  const idsFor = (level) => Object.values(draftsOf(storage, level)).map((it) => it?.id);
  expect(idsFor(blankLevel(20, 18))).toEqual([draft.id, undefined]);
  expect(idsFor(blankLevel(30, 18))).toEqual([undefined, draft.id]);
});

test('a draft from before there were fingerprints still finds its level', () => {
  const [level] = parseLevelJson(sample['surefoot-draft/sample/level']);
  expect(draftsOf(memory(sample), level).own?.id).toBe('sample');
  expect(draftsOf(memory(sample), { ...level, spawn: { x: 6, y: 4 } }).own).toBeUndefined();
});

test('leaving drops a draft only if it has no work in it', () => {
  const storage = memory();
  const [untouched, worked] = [start(storage), start(storage)];
  worked.paint(1, 1);
  untouched.draft.leave();
  worked.draft.leave();
  expect(listDrafts(storage).map(({ id }) => id)).toEqual([worked.draft.id]);
});

describe('a draft that cannot be read is explained and left as it is', () => {
  test.each([
    ['', '{"format":"surefoot-dr', /head is cut off/],
    ['', '{"format":"surefoot-draft","version":2}', /version 2; the newest known is 1/],
    ['', '[]', /not that of a draft/],
    ['/level', '{"format":', /JSON/],
    ['/cells/0/0/0', '[1,1]', /block 0\/0\/0 does not fit/],
    ['/cells/7/0/0', '[1,1,1,1,1,1]', /block 7\/0\/0 does not fit/],
    ['/cells/0/0/0', '[9,1,1,1,1,1]', /not a cell from 0 to 1/],
    ['/cells/1/0/0', '[99999999,0,0,0,0,0]', /parts do not fit/],
    ['/field/spawn', '"here"', /spawn/],
    ['/field/art', '3', /parts do not fit/],
  ])('%s = %s', (key, value, reason) => {
    const damaged = { ...sample, [`surefoot-draft/sample${key}`]: value };
    const storage = memory(damaged);
    expect(() => readDraft(storage, 'sample')).toThrow(reason);
    start(storage).paint(1, 1);
    expect(Object.fromEntries(storage.entries)).toMatchObject(damaged);
    expect(listDrafts(storage)).toHaveLength(2);
  });
});
