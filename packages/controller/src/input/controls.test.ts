import { describe, expect, test } from 'vitest';
import { createLoop } from '../loop/loop.js';
import { createControls, defaultBindings } from './index.js';

function fire(target, type, { path, ...fields } = {}) {
  const event = Object.assign(new Event(type, { cancelable: true }), fields, path && { composedPath: () => path });
  target.dispatchEvent(event);
  return event;
}

function setUp(options = {}) {
  const pads = [];
  const window = Object.assign(new EventTarget(), { navigator: { getGamepads: () => pads } });
  const controls = createControls({ ...options, window });
  const down = (code, fields) => fire(window, 'keydown', { code, ...fields });
  const up = (code, fields) => fire(window, 'keyup', { code, ...fields });
  const tap = (code) => [down(code), up(code)];
  const plug = (pressed = [], axes = [0, 0]) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index) }));
    pads[1] = { index: 1, connected: true, buttons, axes };
  };
  const jumps = (ticks) => Array.from({ length: ticks }, () => Number(controls.read().jump)).join('');
  return { window, controls, pads, down, up, tap, plug, jumps };
}

describe('between two ticks', () => {
  test('a press and release is one jump', () => {
    const { tap, jumps } = setUp();
    tap('Space');
    expect(jumps(3)).toBe('100');
  });

  test('a release and press is one more jump', () => {
    const { down, up, jumps } = setUp();
    down('Space');
    expect(jumps(2)).toBe('11');
    up('Space');
    down('Space');
    expect(jumps(3)).toBe('011');
  });

  test('two taps are two jumps', () => {
    const { tap, jumps } = setUp();
    tap('Space');
    tap('Space');
    expect(jumps(5)).toBe('10100');
  });

  test('key repeat is no new press', () => {
    const { down, jumps } = setUp();
    down('Space');
    down('Space', { repeat: true });
    expect(jumps(3)).toBe('111');
  });

  test('a direction pressed again does not stutter', () => {
    const { controls, down, up } = setUp();
    down('KeyD');
    controls.read();
    up('KeyD');
    down('KeyD');
    expect(controls.read().moveX).toBe(1);
  });

  test.each([
    ['no tick', [4, 8, 17, 34]],
    ['several', [100]],
  ])('a press on a frame that runs %s is used exactly once', (_, timestamps) => {
    const { controls, tap } = setUp();
    const read = [];
    const loop = createLoop({ step: () => read.push(controls.read().jump) });
    loop.frame(0);
    tap('Space');
    for (const timestamp of timestamps) loop.frame(timestamp);
    expect(read.length).toBeGreaterThan(1);
    expect(read.filter(Boolean)).toEqual([true]);
  });
});

describe('keyboard', () => {
  test('arrows and WASD move by physical key, and opposites cancel', () => {
    const { controls, down } = setUp();
    down('KeyA', { key: 'q' });
    down('ArrowDown');
    expect(controls.read()).toEqual({ moveX: -1, moveY: 1, jump: false, run: false, dash: false, shoot: false });
    down('ArrowRight');
    expect(controls.read().moveX).toBe(0);
  });

  test('an action stays down until its last key is up', () => {
    const { controls, down, tap } = setUp();
    down('KeyD');
    tap('ArrowRight');
    expect([controls.read().moveX, controls.read().moveX]).toEqual([1, 1]);
  });

  test.each(['blur', 'visibilitychange'])('%s clears what is held', (type) => {
    const { window, controls, down } = setUp();
    down('ArrowRight');
    fire(window, type);
    expect(controls.read().moveX).toBe(0);
  });

  test('only its own keys are kept from the browser, and never shortcuts', () => {
    const { controls, down } = setUp();
    expect([down('Space'), down('F5'), down('KeyD', { ctrlKey: true })].map((it) => it.defaultPrevented)).toEqual([
      true,
      false,
      false,
    ]);
    expect(controls.read().moveX).toBe(0);
  });

  test.each([{ tagName: 'INPUT' }, { tagName: 'SELECT' }, { tagName: 'DIV', isContentEditable: true }])(
    'typing in %o inside a shadow root does nothing, but a release there counts',
    (field) => {
      const { controls, down, up } = setUp();
      const path = [field, { tagName: 'SOME-PANEL' }];
      down('KeyD');
      controls.read();
      expect(down('Space', { path }).defaultPrevented).toBe(false);
      up('KeyD', { path });
      expect(controls.read()).toMatchObject({ moveX: 0, jump: false });
    },
  );

  test('Space presses a button reached by Tab, but jumps after one was clicked', () => {
    const { window, down, jumps } = setUp();
    const path = [{ tagName: 'BUTTON' }];
    down('Space', { path });
    expect(jumps(1)).toBe('0');
    fire(window, 'pointerdown', { path });
    down('Space', { path });
    expect(jumps(1)).toBe('1');
  });

  test('a clicked button stays clicked through presses elsewhere, for as long as it has the focus', () => {
    const { window, down, up } = setUp();
    const root = {};
    const button = { tagName: 'BUTTON', getRootNode: () => root };
    const spaceJumps = () => [down('Space', { path: [button] }), up('Space')][0].defaultPrevented;
    const pressElsewhere = () => fire(window, 'pointerdown', { path: [{ tagName: 'BUTTON' }] });
    fire(window, 'pointerdown', { path: [button] });
    root.activeElement = button;
    pressElsewhere();
    pressElsewhere();
    expect(spaceJumps()).toBe(true);
    root.activeElement = null;
    pressElsewhere();
    expect(spaceJumps()).toBe(false);
  });

  test('letting go of Command lets go of keys whose release it hid', () => {
    const { controls, down, up } = setUp();
    down('KeyD');
    controls.read();
    up('MetaLeft');
    expect(controls.read().moveX).toBe(0);
  });
});

describe('gamepad', () => {
  test('the stick is analog outside its dead zone', () => {
    const { controls, plug } = setUp({ deadZone: 0.2 });
    const moves = [-0.2, 0.55, -0.95].map((x) => (plug([], [x, 0]), controls.read().moveX));
    expect(moves).toEqual([0, expect.closeTo(0.5), -1]);
  });

  test('unplugging clears what is held', () => {
    const { controls, pads, plug } = setUp();
    plug([0, 15], [0, 1]);
    expect(controls.read()).toMatchObject({ moveX: 1, moveY: 1, jump: true });
    pads[1] = null;
    expect(controls.read()).toMatchObject({ moveX: 0, moveY: 0, jump: false });
  });

  test('it is ignored while the window has no focus', () => {
    const { window, controls, plug } = setUp();
    fire(window, 'blur');
    plug([0], [1, 0]);
    expect(controls.read()).toMatchObject({ moveX: 0, jump: false });
    fire(window, 'focus');
    expect(controls.read().moveX).toBe(1);
  });

  test('a button that closed a menu does not also jump', () => {
    const { controls, plug, jumps } = setUp();
    const presses = [];
    controls.enabled = false;
    controls.onPress((press) => presses.push(press));
    plug([0], [0, 1]);
    controls.poll();
    controls.enabled = true;
    expect(jumps(2)).toBe('00');
    expect(presses).toEqual([
      { device: 'gamepad', actions: ['jump'], button: 0 },
      { device: 'gamepad', actions: ['down'] },
    ]);
  });
});

describe('odd keyboards', () => {
  test.each([
    ['ControlLeft', 'ctrlKey'],
    ['AltLeft', 'altKey'],
  ])('an action on %s leaves the other keys working, for a second player too', (code, flag) => {
    const { window, controls, down, up } = setUp({ keyboard: 'left', bindings: { shoot: { keys: [code] } } });
    const second = createControls({ window, keyboard: 'right' });
    for (const key of [code, 'KeyD', 'ArrowLeft']) down(key, { [flag]: true });
    expect([controls.read(), second.read()]).toMatchObject([{ shoot: true, moveX: 1 }, { moveX: -1 }]);
    expect(down('KeyR', { [flag]: true }).defaultPrevented).toBe(false);
    expect(down('KeyS', { [flag]: true, metaKey: true }).defaultPrevented).toBe(false);
    up(code);
    expect(down('KeyS', { [flag]: true }).defaultPrevented).toBe(false);
  });

  test.each([
    ['checkbox', 'Space'],
    ['submit', 'Space'],
    ['radio', 'ArrowUp'],
    ['range', 'ArrowUp'],
  ])('a focused %s keeps %s, and leaves the rest to the game', (type, own) => {
    const { controls, down } = setUp();
    const path = [{ tagName: 'INPUT', type }];
    expect([down(own, { path }), down('KeyD', { path })].map((it) => it.defaultPrevented)).toEqual([false, true]);
    expect(controls.read()).toMatchObject({ moveX: 1, moveY: 0, jump: false });
  });

  test('Space jumps after a click on the label of a checkbox', () => {
    const { window, down, jumps } = setUp();
    const control = { tagName: 'INPUT', type: 'checkbox' };
    fire(window, 'pointerdown', { path: [{ tagName: 'LABEL', control }] });
    down('Space', { path: [control] });
    expect(jumps(1)).toBe('1');
  });

  test('an event with no code goes by its key, and one with neither does nothing', () => {
    const { controls, down, up } = setUp();
    const presses = [];
    controls.onPress(({ key }) => presses.push(key));
    down('KeyA', { key: 'q' });
    down(undefined);
    up(undefined);
    down('', { key: ' ' });
    expect(controls.read()).toMatchObject({ moveX: -1, jump: true });
    up('', { key: 'q' });
    up(undefined, { key: ' ' });
    expect(controls.read()).toMatchObject({ moveX: 0, jump: false });
    expect(presses).toEqual(['KeyA', 'Space']);
  });

  test.each([
    ['a keyup for each', false, ['ShiftLeft', 'ShiftRight']],
    ['one keyup for both', false, [undefined, 'ShiftRight']],
    ['the second as a repeat', true, ['ShiftLeft', 'ShiftRight']],
  ])('two Shifts run until both are up, where the system sends %s', (_, repeat, [first, last]) => {
    const { controls, down, up } = setUp();
    down('ShiftLeft', { shiftKey: true });
    down('ShiftRight', { shiftKey: true, repeat });
    controls.read();
    if (first) up(first, { shiftKey: true });
    expect(controls.read().run).toBe(true);
    up(last, { shiftKey: false });
    expect(controls.read().run).toBe(false);
  });
});

describe('through a pause', () => {
  test.each(['keys', 'pad'])('held %s go on moving and running, and do not jump again', (device) => {
    const { controls, down, plug } = setUp();
    if (device === 'pad') plug([15, 2, 0]);
    else for (const code of ['KeyD', 'ShiftLeft', 'Space']) down(code);
    controls.read();
    controls.enabled = false;
    expect(controls.read()).toMatchObject({ moveX: 0, run: false });
    controls.enabled = true;
    expect(controls.read()).toMatchObject({ moveX: 1, run: true, jump: false });
  });

  test('what was let go in the menu is up, and a d-pad outlasts a clear', () => {
    const { controls, down, up, plug } = setUp();
    down('KeyD');
    plug([13]);
    controls.read();
    controls.enabled = false;
    up('KeyD');
    controls.enabled = true;
    expect(controls.read()).toMatchObject({ moveX: 0, moveY: 1 });
    controls.clear();
    expect(controls.read().moveY).toBe(1);
  });
});

const padOf = (index, id, pressed = [], more = {}) => ({
  index,
  id,
  connected: true,
  mapping: 'standard',
  axes: [0, 0],
  buttons: Array.from({ length: 16 }, (_, button) => ({ pressed: pressed.includes(button) })),
  ...more,
});

describe('a pad with no standard mapping', () => {
  function moves(...states) {
    const { controls, pads } = setUp();
    return states.map(([axes, pressed]) => {
      pads[0] = padOf(0, 'odd', pressed, { mapping: '', axes });
      const { moveX, moveY } = controls.read();
      return `${moveX},${moveY}`;
    });
  }

  test('buttons 12 to 15 are no d-pad, and an axis that rests at one end is no stick', () => {
    expect(moves([[0, -1], [14]], [[1, -1]])).toEqual(['0,0', '1,0']);
  });

  test('its d-pad is found on a hat axis, or on the last two of eight', () => {
    const hat = (step) => [[...Array(9).fill(0), step / 3.5 - 1]];
    expect(moves(...[8, 0, 1, 2, 5, 7, 8].map(hat))).toEqual(['0,0', '0,-1', '1,-1', '1,0', '-1,1', '-1,-1', '0,0']);
    expect(moves([[0, 0, -1, 0, 0, -1, 0, 0]], [[0, 0, -1, 0, 0, -1, -1, 1]])).toEqual(['0,0', '-1,1']);
  });
});

describe('two players', () => {
  function players() {
    const { window, controls, ...rest } = setUp({ keyboard: 'left', gamepad: 0 });
    const both = [controls, createControls({ window, keyboard: 'right', gamepad: 1 })];
    return { ...rest, both, moves: () => both.map((each) => each.read().moveX) };
  }

  test('each has half of the keyboard', () => {
    const { both, down } = players();
    for (const code of ['KeyA', 'ArrowRight', 'Enter']) down(code);
    expect(both.map((each) => each.read())).toMatchObject([
      { moveX: -1, jump: false },
      { moveX: 1, jump: true },
    ]);
    const keys = both.flatMap(({ bindings }) => Object.values(bindings).flatMap(({ keys }) => keys));
    expect(new Set(keys).size).toBe(18);
  });

  test.each([
    ['two makes', 'b'],
    ['one make', 'a'],
  ])('with pads of %s, one is unplugged and comes back at another index', (_, id) => {
    const { pads, moves } = players();
    pads.push(padOf(0, 'a', [14]), padOf(1, id, [15]));
    expect(moves()).toEqual([-1, 1]);
    pads[0] = null;
    expect(moves()).toEqual([0, 1]);
    pads[2] = padOf(2, 'a', [14]);
    expect(moves()).toEqual([-1, 1]);
  });

  test('both pads come back the other way round, and then a spare takes the place of one', () => {
    const { pads, moves } = players();
    pads.push(padOf(0, 'a'), padOf(1, 'b'));
    moves();
    pads.length = 0;
    moves();
    pads[0] = padOf(0, 'b', [15]);
    expect(moves()).toEqual([0, 1]);
    pads[1] = padOf(1, 'a', [14]);
    expect(moves()).toEqual([-1, 1]);
    pads[1] = padOf(1, 'spare', [15]);
    expect(moves()).toEqual([1, 1]);
  });

  test('"none" binds no key and reads no pad, and a bad choice is refused', () => {
    const { controls, down, plug } = setUp({ keyboard: 'none', gamepad: 'none' });
    down('Space');
    plug([0], [1, 0]);
    expect(controls.read()).toMatchObject({ moveX: 0, jump: false });
    expect(() => setUp({ gamepad: -1 })).toThrow('controls.gamepad is -1');
    expect(() => setUp({ keyboard: 'top' })).toThrow('controls.keyboard is "top"');
  });
});

test('grab has a default key and button', () => {
  const { controls, tap, plug } = setUp();
  tap('KeyV');
  expect([controls.read().grab, controls.read().grab]).toEqual([true, undefined]);
  plug([4]);
  expect(controls.read().grab).toBe(true);
});

describe('touch', () => {
  const element = () =>
    Object.assign(new EventTarget(), {
      style: {},
      getBoundingClientRect: () => ({ left: 0, top: 0, width: 100, height: 100 }),
    });

  test('a thumb slides over the pad while another taps a button', () => {
    const { controls } = setUp();
    const [pad, button] = [element(), element()];
    controls.touchPad(pad);
    controls.touchButton(button, 'jump');
    fire(pad, 'pointerdown', { pointerId: 1, clientX: 90, clientY: 60 });
    fire(button, 'pointerdown', { pointerId: 2 });
    fire(button, 'pointerup', { pointerId: 2 });
    expect(controls.read()).toMatchObject({ moveX: 1, moveY: 0, jump: true });
    fire(pad, 'pointermove', { pointerId: 1, clientX: 5, clientY: 5 });
    expect(controls.read()).toMatchObject({ moveX: -1, moveY: -1, jump: false });
    fire(pad, 'pointercancel', { pointerId: 1 });
    expect(controls.read()).toMatchObject({ moveX: 0, moveY: 0 });
  });
});

describe('bindings', () => {
  test('rebinding one action leaves the others, and its own buttons, at their defaults', () => {
    const { controls, tap, jumps } = setUp();
    controls.rebind('jump', { keys: ['KeyM'] });
    expect(controls.bindings).toEqual({ ...defaultBindings, jump: { keys: ['KeyM'], buttons: [0] } });
    tap('Space');
    expect(jumps(1)).toBe('0');
    tap('KeyM');
    expect(jumps(1)).toBe('1');
  });

  test('a game can add actions of its own', () => {
    const { controls, tap } = setUp({ bindings: { grab: { keys: ['KeyE'] } } });
    tap('KeyE');
    expect([controls.read().grab, controls.read().grab]).toEqual([true, false]);
  });

  test('bad ones are refused by name', () => {
    expect(() => setUp({ bindings: { jump: { keys: 'Space' } } })).toThrow('bindings.jump.keys is "Space"');
    expect(() => setUp().controls.rebind('jmup', {})).toThrow('action is "jmup"');
  });
});

test('after dispose nothing is heard', () => {
  const { controls, down, jumps } = setUp();
  controls.dispose();
  expect(down('Space').defaultPrevented).toBe(false);
  expect(jumps(1)).toBe('0');
});
