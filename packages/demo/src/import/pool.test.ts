import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { readLevels } from '@surefoot/levels/import';
import { expect, test } from 'vitest';
import { Inbox, levelsOf } from './pool.js';

const fixture = (path) =>
  new File([readFileSync(new URL(`../../../levels/fixtures/maps/${path}`, import.meta.url))], basename(path));
const [map, tileset, template, image] = ['yard.tmx', 'parts/yard.tsx', 'parts/coin.tx', 'parts/yard.png'].map(fixture);
const [photo, otherTileset] = [new File(['x'], 'photo.png'), new File(['<tileset/>'], 'other.tsx')];

async function drop(inbox, files, inUse?) {
  const batch = await inbox.take(files, inUse);
  const error = await readLevels(batch.path, (path) => batch.pool.read(path)).then(
    () => undefined,
    (failure) => failure,
  );
  inbox.settle(batch, error);
  return { ...batch, error };
}

test('a map that was read takes the files that it names, and no others', async () => {
  const inbox = new Inbox();
  const open = await drop(inbox, [map, tileset, template]);
  for (const stray of [photo, otherTileset])
    await expect(inbox.take([stray], open)).rejects.toThrow(`${stray.name}: This is not a map, and no open map has`);
  expect(await drop(inbox, [tileset], open)).toMatchObject({ path: 'yard.tmx', error: undefined });
  await expect(inbox.take([tileset])).rejects.toThrow('no open map');
});

test('a map that waits takes only what it lacks, and its parts may come in any order', async () => {
  const inbox = new Inbox();
  expect((await drop(inbox, [map])).error.missingFile).toMatch(/yard\.tsx/);
  await expect(inbox.take([image, template])).rejects.toThrow('yard.tmx has not asked for it');
  expect((await drop(inbox, [new File(['{"a": ['], 'notes.json')])).error.file).toBe('notes.json');
  const done = await drop(inbox, [tileset]);
  expect([done.error, done.pool.find('parts/yard.png')]).toEqual([undefined, image]);
});

test('a map stops waiting when it is given up, or when another comes', async () => {
  for (const end of [(inbox) => inbox.stopWaiting(), (inbox) => inbox.take([new File(['@\n#'], 'small.txt')])]) {
    const inbox = new Inbox();
    await drop(inbox, [map]);
    await end(inbox);
    await expect(inbox.take([tileset])).rejects.toThrow('no open map');
  }
});

test('a world takes the map that it is waiting for, and a mapping joins the map that is open', async () => {
  const inbox = new Inbox();
  await drop(inbox, [new File(['{"type":"world","maps":[{"fileName":"yard.tmx"}]}'], 'all.world')]);
  const world = await drop(inbox, [map, tileset, template]);
  expect([world.path, world.error]).toEqual(['all.world', undefined]);
  await levelsOf(world);
  const mapped = await inbox.take([new File(['{"class:Owl":"coin"}'], 'surefoot.map.json')], world);
  expect((await levelsOf(mapped))[0].entities.at(-1).type).toBe('coin');
});
