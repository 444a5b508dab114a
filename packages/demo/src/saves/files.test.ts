import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SaveFiles } from './files.js';
import { openGhost } from './ghost.js';
import { withPlayTime, withProgress } from './save.js';
import { readText } from './transfer.js';

const sample = readFileSync(new URL('./fixtures/save-v1.json', import.meta.url), 'utf8');
const edited = (edit) => {
  const save = JSON.parse(sample);
  edit(save);
  return JSON.stringify(save);
};
const beat =
  (level, progress = {}) =>
  (save) =>
    withProgress(save, level, { beaten: true, ...progress });

function browser(items = {}) {
  const state = { items, full: false, blocked: false };
  const storage = () => {
    if (state.blocked) throw new DOMException('Access is denied.', 'SecurityError');
    return {
      getItem: (key) => items[key] ?? null,
      removeItem: (key) => delete items[key],
      setItem(key, text) {
        if (state.full) throw new DOMException('No room.', 'QuotaExceededError');
        items[key] = text;
      },
    };
  };
  return Object.assign(state, { openTab: () => new SaveFiles(storage) });
}

it('version 2 keeps its place in a world through an import, a copy and an export', () => {
  const text = readFileSync(new URL('./fixtures/save-v2.json', import.meta.url), 'utf8');
  const files = browser().openTab();
  expect(files.import(1, text)).toBeUndefined();
  expect(files.at(1).value.journeys['4-1'].rooms).toBe(8);
  expect(JSON.parse(files.at(files.copy(1)).text)).toEqual(JSON.parse(text));
});

describe('version 1', () => {
  it('opens, with its ghost', () => {
    const { playTime, levels } = browser({ 'surefoot.save.1': sample }).openTab().at(1).value;
    expect(playTime).toBe(754.25);
    expect(levels['1-1']).toMatchObject({ beaten: true, coins: 12, gems: [0, 2], best: { time: 19.733 } });
    expect(levels['1-3']).toEqual({ beaten: false, coins: 0, gems: [1] });
    expect(openGhost(levels['1-1'].best.ghost)(6)).toEqual({ x: 64, y: 304 });
  });

  it('comes out of an export as it went into the import', () => {
    const files = browser().openTab();
    expect(files.import(2, sample)).toBeUndefined();
    expect(JSON.parse(files.at(2).text)).toEqual(JSON.parse(sample));
  });

  it.each([
    ['a byte order mark and CRLF', Buffer.from(`\ufeff${sample.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${sample}`, 'utf16le')],
  ])('imports with %s', async (_, bytes) => {
    const files = browser().openTab();
    files.import(1, await readText(new Blob([bytes])));
    expect(files.at(1).value.playTime).toBe(754.25);
  });

  it('keeps the record of a level that this build lacks', () => {
    const text = edited((save) => (save.levels['9-9'] = { beaten: true, coins: 1, gems: [] }));
    const { openTab } = browser({ 'surefoot.save.1': text });
    openTab().at(1).update(beat('1-3'));
    expect(openTab().at(1).value.levels['9-9'].beaten).toBe(true);
  });
});

describe.each([
  ['is cut short', sample.slice(0, 90), 'damaged', /cut short/],
  ['is empty', '', 'damaged', /empty/],
  ['is null', 'null', 'damaged', /not a Surefoot save/],
  ['is something else', '{"format":"surefoot-replay","version":1}', 'damaged', /not a Surefoot save/],
  ['has no version', edited((save) => delete save.version), 'damaged', /version is missing/],
  ['has no levels', edited((save) => delete save.levels), 'damaged', /^levels is missing/],
  [
    'lists its levels',
    edited((save) => (save.levels = [])),
    'damaged',
    /^At levels: expected a set of named values, found a list\.$/,
  ],
  [
    'has a time below 0',
    edited((save) => (save.levels['1-2'].best.time = -1)),
    'damaged',
    /levels\.1-2\.best\.time: expected 0 or more, found -1/,
  ],
  ['has an endless time', sample.replace('754.25', '1e999'), 'damaged', /playTime.*Infinity/],
  [
    'has half a gem',
    edited((save) => (save.levels['1-1'].gems = [0.5])),
    'damaged',
    /gems\.0: expected a whole number/,
  ],
  [
    'has a garbled ghost',
    edited((save) => (save.levels['1-1'].best.ghost = '??')),
    'damaged',
    /ghost: expected base64/,
  ],
  ['is newer', '{"format":"surefoot-save","version":3,"worlds":[]}', 'newer', /version 3; this one reads 2/],
])('a save that %s', (_, text, status, reason) => {
  it('is reported, exported as it is, and never written over', () => {
    const { items, openTab } = browser({ 'surefoot.save.1': text, 'surefoot.save.2': sample });
    const files = openTab();
    expect(files.at(1).read()).toMatchObject({ status, reason: expect.stringMatching(reason) });
    expect(files.at(1).update(beat('1-1'))).toBe(false);
    files.import(1, sample);
    expect(files.copy(2)).toBe(3);
    expect(files.at(1).text).toBe(text);
    expect(items['surefoot.save.1']).toBe(text);
  });

  it('is refused by the import', () => {
    const { items, openTab } = browser();
    expect(openTab().import(1, text)?.reason).toMatch(reason);
    expect(items).toEqual({});
  });
});

describe('copying and deleting', () => {
  it('copies to empty files until there is none, and the copies go their own ways', () => {
    const files = browser({ 'surefoot.save.2': sample }).openTab();
    expect([files.copy(2), files.copy(2), files.copy(2)]).toEqual([1, 3, undefined]);
    files.at(1).update(beat('1-3'));
    expect(files.at(3).value).toEqual(files.at(2).value);
    expect(files.at(2).value.levels['1-3'].beaten).toBe(false);
  });

  it('deletes one file, even a damaged one', () => {
    const { items, openTab } = browser({ 'surefoot.save.1': '{', 'surefoot.save.2': sample });
    openTab().at(1).erase();
    expect(items).toEqual({ 'surefoot.save.2': sample });
  });
});

describe('two tabs', () => {
  it('end with the best of both, and the sum of their play time', () => {
    const { openTab } = browser();
    const [one, other] = [openTab().at(1), openTab().at(1)];
    one.update(beat('1-1', { coins: 2, gems: [2], best: { time: 20, ghost: 'AA' } }));
    other.update(beat('1-1', { coins: 9, gems: [0], best: { time: 25, ghost: 'CC' } }));
    other.update((save) => withPlayTime(save, 25));
    one.update(beat('1-2'));
    one.update((save) => withPlayTime(save, 20));
    expect(other.value).toEqual({
      playTime: 45,
      levels: {
        '1-1': { beaten: true, coins: 9, gems: [0, 2], best: { time: 20, ghost: 'AA' } },
        '1-2': { beaten: true, coins: 0, gems: [] },
      },
    });
  });

  it('leave alone a file that a newer version writes while one is playing', () => {
    const { items, openTab } = browser({ 'surefoot.save.1': sample });
    const file = openTab().at(1);
    file.update(beat('1-3'));
    items['surefoot.save.1'] = '{"format":"surefoot-save","version":3}';
    file.update(beat('2-1'));
    expect(items['surefoot.save.1']).toBe('{"format":"surefoot-save","version":3}');
  });
});

describe.each(['full', 'blocked'])('storage that is %s', (trouble) => {
  it('keeps progress in memory, says why, and catches up once it can', () => {
    const state = browser();
    const file = state.openTab().at(1);
    state[trouble] = true;
    expect(file.update(beat('1-1'))).toBe(false);
    file.update((save) => withPlayTime(save, 5));
    expect(file.trouble).toBe(trouble);
    expect(JSON.parse(file.text)).toMatchObject({ playTime: 5, levels: { '1-1': { beaten: true } } });
    expect(state.items).toEqual({});

    state[trouble] = false;
    state.openTab().at(1).update(beat('1-2'));
    expect(file.update((save) => withPlayTime(save, 1))).toBe(true);
    expect(file.trouble).toBeUndefined();
    const { playTime, levels } = state.openTab().at(1).value;
    expect([playTime, Object.keys(levels).sort()]).toEqual([6, ['1-1', '1-2']]);
  });
});
