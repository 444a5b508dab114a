import { parseLevelJson, writeLevelJson } from '@surefoot/levels';
import { expect, test } from 'vitest';
import { Workbench } from '../tools/workbench.js';
import { withAbility } from './abilities.js';
import { blankLevel } from './blank.js';
import { EditedLevel } from './edited-level.js';
import { findThings } from './things.js';

const box = { x: 32, y: 32, width: 16, height: 16 };

function bench() {
  const blank = blankLevel();
  const level = {
    ...blank,
    music: 'calm',
    shapes: [{ ...blank.shapes[0], sound: 'grass' }],
    settings: { difficulty: 2 },
    entities: [{ type: 'door', ...box, id: 'a', colour: 'red' }],
    platforms: [{ ...box, id: 7, colour: 'green' }],
    zones: [{ ...box, id: 8, colour: 'blue' }],
  };
  const made = new Workbench(new EditedLevel(level));
  made.choose({ tool: 'select', selection: findThings(level, (thing) => 'id' in thing) });
  return made;
}

test('fields that the editor does not know outlive moving, resizing, a change of settings and a file', () => {
  const made = bench();
  made.nudgeSelection({ x: 8, y: 0 });
  made.level.resize({ column: 0, row: 0, columns: 60, rows: 20 });
  made.edit(withAbility(made.level.outline, 'dash', true));
  const level = made.level.toDocument();
  expect(level).toMatchObject({
    columns: 60,
    music: 'calm',
    shapes: [{ sound: 'grass' }],
    settings: { difficulty: 2, abilities: ['dash'] },
    entities: [{ x: 40, id: 'a', colour: 'red' }],
    platforms: [{ x: 40, id: 7, colour: 'green' }],
    zones: [{ x: 40, id: 8, colour: 'blue' }],
  });
  // The controller refuses unknown fields of platforms and zones, so the reader leaves those out.
  const boxes = { platforms: [{ ...box, x: 40, id: 7 }], zones: [{ ...box, x: 40, id: 8 }] };
  expect(parseLevelJson(writeLevelJson(level))).toEqual([{ ...level, ...boxes }]);
});

test('a room keeps its place, but not a box or a guessed spawn that the designer has changed', () => {
  const room = { place: { x: 768, y: 0 }, bounds: { x: 0, y: 0, width: 760, height: 272 }, spawnGuessed: true };
  const made = new Workbench(new EditedLevel({ ...blankLevel(), ...room }));
  const facts = () => Object.keys(room).filter((key) => key in made.level.toDocument());
  made.level.resize({ column: 0, row: 0, columns: 60, rows: 20 });
  expect(facts()).toEqual(['place', 'spawnGuessed']);
  made.choose({ tool: 'select', selection: [{ list: 'spawn', index: 0 }] });
  made.nudgeSelection({ x: 8, y: 0 });
  expect(facts()).toEqual(['place']);
});

test('a copy has every field but the id', () => {
  const made = bench();
  made.duplicateSelection();
  expect(made.level.outline.entities).toEqual([
    { type: 'door', ...box, id: 'a', colour: 'red' },
    { type: 'door', ...box, x: 48, colour: 'red' },
  ]);
});
