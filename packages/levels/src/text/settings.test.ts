import { expect, test, vi } from 'vitest';
import { parseAscii } from '../index.js';

const withSetting = (line) => parseAscii(`${line}\n[map]\nP\n#`);

test.each([
  ['abilites: dash', 'abilities'],
  ['tilsSize: 32', 'tileSize'],
  ['openSidse: true', 'openSides'],
  ['versions: 1', 'version'],
])('the misspelt %s is refused', (line, meant) => {
  expect(() => withSetting(line)).toThrow(`Write "${meant}"`);
});

test('other keys are properties', () => {
  expect(withSetting('game: Mine\ntitleSong: 3').settings.properties).toEqual({ game: 'Mine', titleSong: 3 });
});

test('a misspelt option or setting gives one warning that names the likely word', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (let time = 0; time < 2; time++) parseAscii('P\n#', { tilesize: 32 });
  const level = withSetting('presett: snappy\ngame: Mine\nreset: 1');
  expect(warn.mock.calls.flat()).toEqual([
    expect.stringMatching(/"tilesize".*"tileSize"/),
    expect.stringMatching(/line 1.*"presett".*"preset"/),
  ]);
  expect(level.source.warnings).toHaveLength(1);
  warn.mockRestore();
});
