import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseLevelJson } from '@surefoot/levels';
import { loadLevels } from '@surefoot/levels/node';
import { afterAll, describe, expect, test } from 'vitest';
import { listDrafts, readDraft } from '../../packages/demo/src/editor/draft/format.js';
import { SaveFiles } from '../../packages/demo/src/saves/files.js';
import { openGhost } from '../../packages/demo/src/saves/ghost.js';
import { Stored } from '../../packages/demo/src/saves/stored.js';
import { settingsFormat } from '../../packages/demo/src/settings/settings.js';
import { losses, readArchive, unpack, viaJson } from './archive.js';
import { surefoot } from './commands.js';
import { memoryStorage } from './storage.js';

const { files, levels, converted, flags, commands } = readArchive('levels');
const { folder, remove } = unpack(files, 'base64');
afterAll(remove);

describe('levels', () => {
  test.each(Object.keys(levels))('%s gives the ground, the spawn and the settings that it gave', async (file) => {
    const essence = ({ name, tileSize, spawn, settings, platforms, decor }) => ({
      name,
      tileSize,
      spawn,
      settings,
      platforms,
      decor,
    });
    const solidCells = ({ cells, shapes }) =>
      cells.map((cell) => (cell && shapes[cell - 1].pixels.join('').replace(/^\.+$/, '')) || 0);
    const now = viaJson(await loadLevels(join(folder, file)));
    expect(losses(viaJson(levels[file].map(essence)), now)).toEqual([]);
    expect(now.map(solidCells)).toEqual(levels[file].map(solidCells));
  });

  test.each(Object.keys(converted))('%s, as the release converted it, opens whole', (file) => {
    expect(losses(converted[file].levels, viaJson(parseLevelJson(converted[file].text)))).toEqual([]);
  });
});

describe('the command', () => {
  test.each(Object.keys(flags))('%s has its options', (name) => {
    const help = surefoot(folder, `${name} --help`).stdout.match(/--[a-z-]+/g);
    expect(help).toEqual(expect.arrayContaining(flags[name]));
  });

  test.each(Object.keys(commands))('surefoot %s', (line) => {
    const { status, stdout, stderr } = surefoot(folder, line);
    const { json, picture } = commands[line];
    expect(status, stderr).toBe(commands[line].status);
    if (json) expect(losses(json, JSON.parse(stdout))).toEqual([]);
    if (picture) expect(readFileSync(join(folder, 'yard.png')).toString('hex', 0, 24)).toBe(picture);
  });
});

describe("the browser's storage", () => {
  const { entries, saves, ghost, settings, drafts } = readArchive('browser');
  const storage = () => memoryStorage(entries);

  test.each([1, 2, 3] as const)('save file %i opens whole, and imports whole', (slot) => {
    expect(losses({ status: 'ok', value: saves[slot] }, new SaveFiles(storage).at(slot).read())).toEqual([]);
    const empty = memoryStorage();
    const other = new SaveFiles(() => empty);
    expect(other.import(1, entries[`surefoot.save.${slot}`])).toBeUndefined();
    expect(losses(saves[slot], other.at(1).value)).toEqual([]);
  });

  test('a ghost runs where it ran', () => {
    const at = openGhost(new SaveFiles(storage).at(1).value.levels['1-1'].best.ghost);
    expect(
      losses(
        ghost,
        ghost.map((_, tick) => at(tick)),
      ),
    ).toEqual([]);
  });

  test('the settings open whole', () => {
    const stored = new Stored(storage, 'surefoot.settings', settingsFormat);
    expect(losses({ status: 'ok', value: settings }, stored.read())).toEqual([]);
  });

  test('every draft is listed, and opens whole', () => {
    expect(
      listDrafts(storage())
        .map(({ id }) => id)
        .sort(),
    ).toEqual(Object.keys(drafts).sort());
    for (const [id, { head, level }] of Object.entries<any>(drafts)) {
      const { version: _, ...kept } = head;
      expect(losses({ head: kept, level }, viaJson(readDraft(storage(), id)))).toEqual([]);
    }
  });
});
