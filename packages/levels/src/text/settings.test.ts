import { expect, test } from 'vitest';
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
