import { expect, test } from 'vitest';
import { createCharacter, createWorld, levelFromGrid } from '../index.js';
import { changedPlatforms, platformOf, pushablesIn } from './index.js';

const box = { x: 0, y: 0, width: 16, height: 4 };
const level = {
  ...levelFromGrid(
    [
      [0, 0, 0, 0],
      [1, 1, 1, 1],
    ],
    { spawn: { x: 8, y: 16 } },
  ),
  platforms: [box, box, box],
};

test('lists the platforms that differ from the level, as one list until another does', () => {
  const world = createWorld(level);
  const start = world.save();
  platformOf(world, 1).remove();
  platformOf(world, 2).teleport({ x: 8, y: 0 });
  world.addZone(box);
  world.addPlatform(box).moveTo({ x: 1, y: 0 });
  const list = changedPlatforms(world);
  expect(list).toEqual([
    { id: 1, zone: false, how: 'removed' },
    { id: 2, zone: false, how: 'changed' },
    { id: 4, zone: true, how: 'added' },
    { id: 5, zone: false, how: 'addedAndMoved' },
  ]);
  world.step();
  expect(changedPlatforms(world)).toBe(list);
  expect(platformOf(world, 1)).toBeUndefined();
  world.load(start);
  expect(changedPlatforms(world)).toEqual([]);
});

test('lists the characters that can be pushed', () => {
  const world = createWorld({ ...level, platforms: [] });
  createCharacter({ world, position: level.spawn, solid: true });
  const crate = createCharacter({ world, position: { x: 40, y: 16 }, pushable: true });
  expect(pushablesIn(world).map((each) => each === crate)).toEqual([true]);
});
