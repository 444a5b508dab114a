import { readFileSync } from 'node:fs';
import { createGame } from '@surefoot/controller/game';
import { createLoop, levelFromGrid, playReplay, presets, record, stateHash } from '@surefoot/controller';
import { expect, test } from 'vitest';
import { Run } from '../history/run.js';
import { explainFrames, explainJumps } from '../jumps/explain.js';
import { tuningSource } from '../tuning/source.js';
import { openRecording } from './open.js';
import { textOf } from './read.js';
import { writeRecording } from './write.js';

const sample = readFileSync(new URL('../../fixtures/late-jump.v1.replay.json', import.meta.url), 'utf8');
const late = { tick: 49, text: 'missed: 2 ticks after coyote time ended' };

function liveRun(level = JSON.parse(sample).level) {
  const game = createGame({ level });
  const loop = createLoop({ step: () => game.step({ moveX: -1 }) });
  const run = new Run(game, 20, { loop });
  for (let i = 0; i < 10; i++) loop.step();
  return { game, loop, run };
}

test('the sample of version 1 is explained', () => {
  expect(explainJumps(sample).at(-1)).toMatchObject(late);
});

test('a recording of the same level opens in the game, whole, and can be played on from', () => {
  const { game, loop, run } = liveRun();
  expect(openRecording(sample, run).run).toBe(run);
  expect([run.history.first, run.history.last, game.world.tick, loop.paused]).toEqual([0, 60, 0, true]);
  expect(explainFrames(run.history.slice(), 60).at(-1)).toMatchObject(late);
  expect(JSON.stringify(writeRecording(run.subject, run.history.slice()).replay.hashes)).toBe(
    JSON.stringify(JSON.parse(sample).hashes),
  );
  run.seek(40);
  expect([game.coins, stateHash(game)]).toEqual([1, JSON.parse(sample).hashes.slice(39 * 8, 40 * 8)]);
  run.playOn();
  for (let i = 0; i < 100; i++) loop.step();
  const now = stateHash(game);
  run.seek(100);
  run.seek(140);
  expect([stateHash(game), writeRecording(run.subject, run.history.slice()).faithful]).toEqual([now, true]);
});

test.each([
  ['the inspector', ({ run }) => run.resume()],
  ['the host', ({ loop }) => (loop.resume(), loop.frame(0), loop.frame(100))],
])('an opened recording that %s resumes is played, and kept', (_, resume) => {
  const live = liveRun();
  const { game, loop, run } = live;
  openRecording(sample, run);
  resume(live);
  run.advance(2);
  expect([run.history.last, stateHash(game)]).toEqual([60, JSON.parse(sample).hashes.slice(-8)]);
  run.resume();
  loop.step();
  expect([loop.paused, run.history.last]).toEqual([false, 61]);
});

test('tuning that was edited while paused is saved, and is an edit again when it is opened', () => {
  const [first, second] = [liveRun(), liveRun()];
  first.run.seek(4);
  first.run.retune({ coyoteTime: 0.15, width: 8 });
  const { replay, faithful } = writeRecording(first.game, first.run.history.slice(), first.run.edits);
  expect(playReplay(replay)).toMatchObject({ firstDifference: null, character: { tuning: { coyoteTime: 0.15 } } });
  openRecording(JSON.stringify(replay), second.run);
  expect([faithful, second.game.player.tuning.coyoteTime, second.run.unedited]).toEqual([
    true,
    0.15,
    first.run.unedited,
  ]);
});

test('one of another level opens apart from the game', () => {
  const { game, run } = liveRun(levelFromGrid([[0], [1]], { spawn: { x: 8, y: 16 } }));
  const opened = openRecording(sample, run);
  opened.run.seek(49);
  expect(opened.message).toBe('Opened 60 ticks of "Late jump", apart from the game.');
  expect([opened.run.player.state, game.world.tick, run.history.last]).toEqual(['fall', 10, 10]);
});

test('a file saved again with a byte order mark, as UTF-8 or UTF-16, reads the same', () => {
  const wide = () => Buffer.from(`\uFEFF${sample}`, 'utf16le');
  for (const bytes of [Buffer.from(`\uFEFF${sample}`), wide(), wide().swap16()]) expect(textOf(bytes)).toBe(sample);
});

const changed = (changes) => JSON.stringify({ ...JSON.parse(sample), ...changes });
const { simulation } = record(createGame({ level: JSON.parse(sample).level })).stop();

test('one of an older simulation opens even if it plays otherwise now, and says so', () => {
  const { message } = openRecording(changed({ inputs: [[60, {}]] }), liveRun().run);
  expect(message).toMatch(/^Opened 60 ticks.*Tick 1 of 60 is the first that differs.*recorded by simulation 1/);
});

test.each([
  ['empty', '', /empty/],
  ['cut short', sample.slice(0, 900), /^The recording is cut short or damaged[ \w,]*\. Save or copy it again\.$/],
  ['a picture', '\x89PNG', /^It is not a recording\./],
  ['a level', '{"format":"surefoot-level"}', /^It is a Surefoot level file, not a recording\./],
  ['something else', '{"name":"x"}', /^It is not a recording\./],
  ['from a newer version', changed({ version: 99 }), /newer Surefoot/],
  ['changed by hand', changed({ simulation, inputs: [[60, {}]] }), /Tick 1 of 60 is the first that differs.*damaged/],
  ['in need of an ability', changed({ abilities: ['grapple'] }), /needs "grapple"/],
])('a file that is %s is refused, and the present recording stays', (_, text, message) => {
  const { game, loop, run } = liveRun();
  const state = () => [stateHash(game), loop.paused, writeRecording(run.subject, run.history.slice()).replay];
  const before = state();
  expect(() => openRecording(text, run)).toThrow(message);
  expect(state()).toEqual(before);
});

test('a tuning is written as its nearest preset and the differences', () => {
  expect(tuningSource({ ...presets.runner, coyoteTime: 0.15, inheritVelocity: 'none', dashSpeed: 300 })).toContain(
    "{\n  ...presets.runner,\n  coyoteTime: 0.15,\n  inheritVelocity: 'none',\n  dashSpeed: 300,\n} as const;",
  );
});
