import { playReplay, record } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../index.js';

const legend = `[legend]
C = entity crate
Y = entity crate weight=3
Z = entity crate floats=false
B = entity plate
U = entity plate lift=up
D = entity door 1x2
[map]
`;
const [right, left] = [{ moveX: 1 }, { moveX: -1 }];

function start(rows: string[], entities = '') {
  const options = gameOptionsFor(parseAscii(`${legend}${rows.join('\n')}\n[entities]\n${entities}`));
  const game = createGame({ ...options, runtime: 'compiled' });
  const signals = [];
  game.on('*', ({ type }) => type !== 'doorTried' && signals.push(type));
  const play = (ticks: number, input = {}) => Array.from({ length: ticks }, () => game.step(input));
  const until = (done: () => boolean, input = {}) => {
    for (let tick = 0; tick < 600 && !done(); tick++) game.step(input);
    expect(done()).toBe(true);
  };
  const the = (type: string) => game.entities.find((entity) => entity.type === type);
  return { game, options, signals, play, until, the };
}

test('a heavy crate is pushed more slowly', () => {
  const pushed = (letter: string) => {
    const { play, the } = start([`P${letter}...............`, '#################']);
    play(60, right);
    return the('crate').x - 16;
  };
  expect(pushed('C') / pushed('Y')).toBeCloseTo(2, 0);
});

test.each([0, 1, 2, 3])('a crate drops into a hole of its own width, and the player walks over it (%i)', (gap) => {
  const row = (text: string, fill: string) => text.replace('-', fill.repeat(gap));
  const { game, play, the } = start([row('P-C.......', '.'), row('#-###.####', '#'), row('#-########', '#')]);
  play(150, right);
  expect([the('crate').x, the('crate').y]).toEqual([64 + 16 * gap, 16]);
  expect(game.player.position.x).toBeGreaterThan(112 + 16 * gap);
});

test('a crate floats unless told not to, stands on spikes, and comes back from a pit', () => {
  const { game, play } = start(['P.C.Z.C.C', '##~~~#^#.', '##~~~###.', '##~~~###.', '########.']);
  const heights = Array.from({ length: 300 }, () => (play(1), game.entities[3].y));
  expect(game.entities.slice(0, 3).map(({ y }) => y)).toEqual([11, 48, 16]);
  expect(heights.lastIndexOf(0)).toBeGreaterThan(100);
  expect(Math.max(...heights)).toBeGreaterThan(80);
});

test('a plate holds a door open, which does not shut on the player', () => {
  const { game, signals, until, play, the } = start(['........', 'P.BD....', '########']);
  until(() => the('door').state === 'open', right);
  until(() => the('plate').state === 'released', right);
  expect(the('door').state).toBe('open');
  until(() => the('door').state === 'shut', right);
  expect(game.player.body.x).toBeGreaterThanOrEqual(64);
  expect(signals).toEqual(['platePressed', 'doorOpened', 'plateReleased', 'doorShut']);
  play(30, left);
  expect(game.player.body.x).toBe(64);
});

test('a door with two plates needs both, or either with opens=anyPlate', () => {
  const doors = 'entity door 7,1 lock=a\nentity door 8,1 lock=a opens=anyPlate';
  const { game, until, play } = start(
    ['.........', 'P...C....', '#########'],
    `${doors}\nentity plate 2,1 lock=a\nentity plate 4,1 lock=a`,
  );
  const states = () => game.entities.filter(({ type }) => type === 'door').map(({ state }) => state);
  play(2);
  expect(states()).toEqual(['shut', 'open']);
  until(() => states()[0] === 'open', right);
});

test('a crate on a plate sends a lift up, and it comes down when the crate is gone; a replay agrees', () => {
  const rows = ['..........', '..........', 'PC.U......', '##########'];
  const { game, options, until, play, the } = start(rows, 'platform 8,2 2x0.5 move=0,-2 name=up');
  const recorder = record(game);
  const [lift] = game.world.platforms;
  play(20);
  expect(lift.y).toBe(32);
  until(() => the('plate').state === 'pressed', right);
  play(10, left);
  play(90);
  expect(lift.y).toBe(0);
  until(() => the('plate').state === 'released', right);
  play(90);
  expect(lift.y).toBe(32);
  expect(playReplay(recorder.stop(), { entities: options.entities }).firstDifference).toBe(null);
});

test('a wrong weight is refused with its place', () => {
  expect(() => start(['P.', '##'], 'entity crate 1,0 weight=heavy')).toThrow('The crate at 16,0 has weight "heavy"');
});
