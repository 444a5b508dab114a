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
