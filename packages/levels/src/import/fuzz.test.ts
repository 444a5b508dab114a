import { readFileSync } from 'node:fs';
import { createGame } from '@surefoot/controller/game';
import fc from 'fast-check';
import { test } from 'vitest';
import { LevelError, parseLevelJson, writeLevelJson } from '../index.js';
import { readLevels } from './index.js';

const runs = Number(process.env.FUZZ_RUNS ?? 150);
const seed = Number(process.env.FUZZ_SEED ?? 1);
const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8');
const parts = ['maps/parts/yard.tsx', 'maps/parts/coin.tx', 'maps/parts/Cellar.ldtkl'];
const project = 'faults/faults.tiled-project';
const rooms = ['maps/yard.tmx', 'faults/class-defaults.tmx'];
const listFolder = (folder) => (folder === 'faults/' ? ['faults.tiled-project'] : undefined);
const numbers = ['0', '-1', '3', '0.5', '300', '1e999', '-15999999', '4294967295', '1e-320'];
const values = [
  ...numbers,
  'null',
  'true',
  '[]',
  '{}',
  '[null]',
  '""',
  '"__proto__"',
  '"solid"',
  '"coin"',
  '"../a.tx"',
];

function replaceNth(text, pattern, place, replace) {
  const matches = [...text.matchAll(pattern)];
  const match = matches[place % matches.length];
  return match ? text.slice(0, match.index) + replace(match[0]) + text.slice(match.index + match[0].length) : text;
}

/** Most edits keep the syntax whole, so that they reach past the parser. */
const edits = [
  (text, place) => text.slice(0, place % (text.length + 1)),
  (text, place, pick) => replaceNth(text, /./gs, place, () => String.fromCharCode(pick % 128)),
  (text, place, pick) => replaceNth(text, /.*\n/g, place, (line) => line.repeat(pick % 3)),
  (text, place, pick) => replaceNth(text, /(?<=[":=[] ?)-?[\d.]+/g, place, () => numbers[pick % numbers.length]),
  (text, place, pick) => replaceNth(text, /\d+/g, place, () => numbers[pick % numbers.length]),
  (text, place, pick) =>
    replaceNth(text, /(?<=": ?)("[^"]*"|[\w.]+|\[[^[\]]*\])|(?<==)"[^"]*"/g, place, () => values[pick % values.length]),
  (text, place) => replaceNth(text, /\w+(?=":|=)/g, place, (key) => `${key}_`),
];

test.each(
  [
    ['level-v1.txt'],
    ['level-v1.surefoot.json'],
    ['maps/yard.tmx'],
    ['maps/yard.tmj'],
    ['maps/yard-zstd.tmx'],
    ['maps/house.ldtk'],
    ['maps/yard.tmx', parts[0]],
    ['maps/yard.tmx', parts[1]],
    ['maps/house.ldtk', parts[2]],
    ['village.world'],
    ['faults/quarry.tmx'],
    [rooms[1], project],
  ].map(([main, damaged = main]) => [damaged, main]),
)('a damaged %s gives a playable level or a LevelError', async (damaged, main) => {
  const files = new Map([main, project, ...rooms, ...parts].map((name) => [name, fixture(name)]));
  const changes = fc.array(fc.noBias(fc.tuple(fc.constantFrom(...edits), fc.nat(1e6), fc.nat(1e6))), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(changes, async (list) => {
      const text = list.reduce((before, [edit, place, pick]) => edit(before, place, pick), files.get(damaged));
      const levels = await readLevels(main, (path) => (path === damaged ? text : files.get(path)), {
        listFolder,
      }).catch((error) => {
        if (error instanceof LevelError) return [];
        throw error;
      });
      for (const level of levels) createGame({ level: parseLevelJson(writeLevelJson(level))[0] }).step({});
    }),
    { seed, numRuns: runs, endOnFailure: true },
  );
});
