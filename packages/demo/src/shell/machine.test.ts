import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { createAppActor, depthOf, screenOf } from './machine.js';

function start(files = {}, unlocked = ['1-1']) {
  const calls = [];
  const app = createAppActor({
    levels: ['1-1', '1-2'],
    isNewPlayer: () => Object.keys(files).length === 0,
    statusOf: (slot) => files[slot] ?? 'empty',
    isUnlocked: (_, level) => unlocked.includes(level),
    erase: (slot) => calls.push(`erase ${slot}`),
    startLevel: (level, slot) => calls.push(`play ${level} in ${slot ?? 'no file'}`),
    restartLevel: () => calls.push('restart'),
    resumeLevel() {},
    startAutopilot() {},
  }).start();
  /** Sends events, and gives the screen that they end on. */
  const after = (...events) => {
    for (const event of events) app.send(typeof event === 'string' ? { type: event } : event);
    return screenOf(app);
  };
  return { after, calls, app };
}

const file = (slot) => ({ type: 'chooseFile', slot });
const level = (number) => ({ type: 'chooseLevel', level: number });
const link = (number) => ({ type: 'followLink', level: number });

describe('starting', () => {
  it('takes a new player from the title to 1-1 in one press', () => {
    const { after, calls } = start();
    expect(after('start')).toBe('playing');
    expect(calls).toEqual(['play 1-1 in 1']);
  });

  it('shows anyone else the files, and opens only those that can be read', () => {
    const { after, calls } = start({ 1: 'damaged', 2: 'newer' });
    expect(after('start', file(1), file(2))).toBe('files');
    expect(after(file(3))).toBe('playing');
    expect(calls).toEqual(['play 1-1 in 3']);
  });

  it('refuses a locked level', () => {
    const { after, calls } = start({ 2: 'ok' });
    expect(after('start', file(2), level('1-2'))).toBe('levels');
    expect(after(level('1-1'))).toBe('playing');
    expect(calls).toEqual(['play 1-1 in 2']);
  });

  it('follows a link to any level that exists, with no file', () => {
    const { after, calls } = start();
    expect(after(link('9-9'))).toBe('title');
    expect(after(link('1-2'))).toBe('playing');
    expect(calls).toEqual(['play 1-2 in no file']);
    expect(after('pause', 'quit')).toBe('title');
  });
});

it('goes on from the results until the last level', () => {
  const { after, calls } = start();
  expect(after('start', 'finish', 'next', 'finish', 'next')).toBe('results');
  expect(after('restart', 'finish', 'quit')).toBe('levels');
  expect(calls).toEqual(['play 1-1 in 1', 'play 1-2 in 1', 'restart']);
});

it('deletes a file only when that is confirmed', () => {
  const { after, calls } = start({ 1: 'ok', 2: 'ok' });
  expect(after('start', 'confirm', { type: 'deleteFile', slot: 1 }, 'back')).toBe('files');
  expect(after({ type: 'deleteFile', slot: 2 }, 'confirm')).toBe('files');
  expect(calls).toEqual(['erase 2']);
});

describe.each([
  ['title', []],
  ['paused', ['start', 'pause']],
  ['results', ['start', 'finish']],
  ['levels', ['start', 'pause', 'quit']],
])('from %s', (screen, way) => {
  it('comes back from the settings, the debug page and a tool, with no level started again', () => {
    const { after, calls } = start();
    after(...way);
    calls.length = 0;
    expect(after('settings', 'back')).toBe(screen);
    expect(after('settings', 'debug')).toBe('debug');
    expect([after('back'), after('back'), after('debug', 'back')]).toEqual(['settings', screen, screen]);
    expect(after('openTool', 'preview', 'finish', 'back')).toBe('open');
    expect(after('openTool', 'closeTool')).toBe(screen);
    expect(calls).toEqual([]);
  });
});

it('is as many steps from the title as it takes to walk back there', () => {
  const { after, app } = start({ 1: 'ok' });
  const depths = [
    ['start'],
    [file(1)],
    [level('1-1')],
    ['pause'],
    ['settings'],
    ['debug'],
    ['openTool', 'preview'],
  ].map((events) => `${after(...events)} ${depthOf(app)}`);
  expect(depths).toEqual(['files 1', 'levels 2', 'playing 4', 'paused 3', 'settings 4', 'debug 5', 'previewing 5']);
});

it('plays on without a file that was deleted elsewhere, and leaves its list of levels', () => {
  const playing = start();
  expect(playing.after('start', 'loseFile', 'finish', 'next', 'pause', 'quit')).toBe('title');
  expect(playing.calls).toEqual(['play 1-1 in 1', 'play 1-2 in no file']);
  expect(start({ 1: 'ok' }).after('start', file(1), 'settings', 'loseFile', 'back')).toBe('files');
});

it("leaves the file behind to play a tool's level", () => {
  const { after } = start();
  expect(after('start', 'pause', 'openTool', 'playOwnLevel')).toBe('playing');
  expect(after('finish', 'next')).toBe('results');
  expect(after('quit')).toBe('title');
});

it("has games made outside its actions, where XState's development build does not warn of them", () => {
  const script = `
    import { assign, createActor, createMachine } from 'xstate';
    import { createAppActor } from './machine.ts';
    console.warn = () => console.log('warning');
    const build = (name) => () => (console.log(name), assign({}));
    const app = createAppActor({
      levels: ['1-1'],
      isNewPlayer: () => true,
      startAutopilot: build('autopilot'),
      startLevel: build('level'),
      restartLevel: build('restart'),
    }).start();
    for (const type of ['start', 'pause', 'restart']) app.send({ type });
    createActor(createMachine({ entry: build('inside an action') })).start();`;
  const flags = ['--conditions=development', '--import=tsx', '--input-type=module', '--eval', script];
  const { stdout, stderr } = spawnSync(process.execPath, flags, {
    cwd: new URL('.', import.meta.url),
    encoding: 'utf8',
  });
  expect(stdout.trim().split('\n'), stderr).toEqual(['autopilot', 'level', 'restart', 'inside an action', 'warning']);
});
