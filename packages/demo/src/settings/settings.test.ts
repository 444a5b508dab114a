import { readFileSync } from 'node:fs';
import { createGame } from '@surefoot/controller/game';
import { defaultBindings } from '@surefoot/controller/input';
import { gameOptionsFor } from '@surefoot/levels';
import { shippedLevel, shippedNumbers } from '@surefoot/levels/shipped';
import { describe, expect, it } from 'vitest';
import { readDocument, writeDocument } from '../saves/format.js';
import { feelChanges, standardFeel, withFeel } from './feel.js';
import { rebind } from './rebinding.js';
import { presetChoices, settingsFormat } from './settings.js';

const read = (fields) =>
  readDocument(settingsFormat, JSON.stringify({ format: 'surefoot-settings', version: 1, ...fields }));

describe('the stored settings', () => {
  it('open from version 1, and are written back the same', () => {
    const text = readFileSync(new URL('./fixtures/settings-v1.json', import.meta.url), 'utf8');
    const { value } = readDocument(settingsFormat, text);
    expect(value).toMatchObject({ muted: true, preset: 'runner', bindings: { jump: { keys: ['KeyM'] } } });
    expect(JSON.parse(writeDocument(settingsFormat, value))).toEqual(JSON.parse(text));
  });

  it('take the default for what is left out', () => {
    expect(read({ muted: true }).value).toMatchObject({ muted: true, motion: 'system', ...standardFeel });
  });

  it('refuse what the game could not use', () => {
    expect(read({ preset: 'bouncy' }).reason).toMatch(/At preset: .*"bouncy"/);
    expect(read({ bindings: { jump: { keys: [], buttons: [300] } } }).reason).toMatch(/bindings\.jump\.buttons\.0/);
    expect(read({ version: 2 }).status).toBe('newer');
  });
});

describe('the feel', () => {
  const level = shippedLevel('2-2');
  const tuningWith = (feel) => gameOptionsFor(level, withFeel({}, { ...standardFeel, ...feel })).tuning;

  it("is the level's own by default", () => {
    expect(tuningWith({})).toEqual(gameOptionsFor(level).tuning);
  });

  it.each([
    ['coyoteTime', 'coyoteTime'],
    ['jumpBuffer', 'jumpBufferTime'],
    ['pushOff', 'cornerCorrection'],
  ])('without %s differs only in %s', (setting, field) => {
    expect(tuningWith({})[field]).toBeGreaterThan(0);
    expect(tuningWith({ [setting]: false })).toEqual({ ...tuningWith({}), [field]: 0 });
  });

  it("scales a preset to the level's tiles", () => {
    expect(tuningWith({ preset: 'classic' })).toMatchObject({ width: 16, runSpeed: 105 });
  });

  it("does not call the level's own preset a change", () => {
    expect(feelChanges({ ...standardFeel, preset: 'runner' }, level.settings)).toEqual([]);
    expect(feelChanges({ ...standardFeel, preset: 'runner', pushOff: false })).toEqual([
      'runner preset',
      'no ledge push-off',
    ]);
  });
});

describe('rebinding', () => {
  it('changes one device of one action', () => {
    expect(rebind(defaultBindings, 'jump', { key: 'KeyM' })).toEqual({ jump: { keys: ['KeyM'], buttons: [0] } });
  });

  it('takes a key from the action that had it', () => {
    expect(rebind(defaultBindings, 'jump', { key: 'KeyW' }).up).toEqual({ keys: ['ArrowUp'], buttons: [12] });
  });

  it('swaps when the other action would be left with nothing', () => {
    const { jump, run } = rebind(defaultBindings, 'jump', { button: 2 });
    expect([jump.buttons, run.buttons]).toEqual([[2], [0]]);
  });
});

it.each(presetChoices)('starts every shipped level with the %s preset, standing clear of harm', (preset) => {
  for (const number of shippedNumbers) {
    const game = createGame(gameOptionsFor(shippedLevel(number), withFeel({}, { ...standardFeel, preset })));
    for (let tick = 0; tick < 10; tick++) game.step();
    expect(game.player.state, number).toBe('idle');
  }
});
