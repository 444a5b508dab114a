import { createLoop, playReplay, stateHash } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { solidBodiesFor } from '@surefoot/controller/tools';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { explainFrames, explainJumps } from '../packages/inspector/src/jumps/explain.js';
import { ArcFinder } from '../packages/inspector/src/overlay/arc.js';
import { bodyAt, touchingSides } from '../packages/inspector/src/overlay/gravity.js';
import { openRecording } from '../packages/inspector/src/recordings/open.js';
import { writeRecording } from '../packages/inspector/src/recordings/write.js';
import { overridesOf } from '../packages/inspector/src/tuning/tuning-view.js';
import { Run } from '../packages/inspector/src/history/run.js';
import { Rehearsal } from '../packages/inspector/src/history/what-if.js';

const walls = (...rows) => parseAscii(rows.join('\n'));
const hall = walls('############', ...Array(9).fill('#..........#'), '#.P........#', '############');
const withThings = (...entities) => ({ ...hall, entities });

function inspect(levels, more = {}, changes = {}) {
  const options = gameOptionsFor(levels, changes);
  const game = createGame({ ...options, ...more });
  let held = {};
  const loop = createLoop({ step: () => game.step(held) });
  const run = new Run(game, 600, { loop });
  const play = (ticks, input = {}) => {
    held = input;
    for (let tick = 0; tick < ticks; tick++) loop.step();
  };
  const verdicts = () => explainFrames(run.history.slice(), 60).map(({ text, notes }) => [text, ...notes]);
  const code = { abilities: options.abilities, entities: options.entities };
  return { game, run, play, verdicts, code };
}

describe('switched abilities and modifiers', () => {
  const powerup = { type: 'powerup', x: 96, y: 160, width: 16, height: 16, properties: { ability: 'doubleJump' } };

  test('a miss names the ability that is off, and a recording keeps that, the data and the powerup', () => {
    const { game, run, play, code } = inspect(withThings(powerup), { data: { lives: 3 } });
    const twoPresses = () => [12, 2, 12, 60].forEach((ticks, i) => play(ticks, { jump: i % 2 === 0 }));
    play(2);
    twoPresses();
    expect(overridesOf(game.player)).toEqual(['Switched off: doubleJump']);
    game.setData({ lives: 2 });
    play(60, { moveX: 1 });
    twoPresses();
    const { replay, faithful } = writeRecording(game, run.history.slice());
    const [, missed, , doubled] = explainJumps(replay, code);
    expect([missed.outcome, missed.notes]).toEqual(['missed', ['doubleJump is switched off']]);
    expect([doubled.text, faithful]).toEqual(['jumped (double)', true]);
    expect(playReplay(replay, code).game.data).toEqual({ lives: 2 });
    run.seek(10);
    expect([game.player.disabled, game.data]).toEqual([['doubleJump'], { lives: 3 }]);
  });

  test('an edit stays an edit under a modifier, and the modifier never becomes the tuning', () => {
    const { game, run, play } = inspect(hall);
    const { player } = game;
    play(2);
    run.retune({ runSpeed: 150 });
    play(2);
    player.setModifier('mud', { runSpeed: 40 });
    play(20, { moveX: 1 });
    expect(overridesOf(player)).toEqual(['Modifier mud: runSpeed 40']);
    expect(run.edits).toEqual({ runSpeed: 150 });
    run.selection = { from: 10, to: 20 };
    run.seek(20);
    expect(new Rehearsal(run).result).toBeUndefined();
    expect([player.tuning.runSpeed, player.baseTuning.runSpeed]).toEqual([40, 150]);
    run.seek(3);
    expect(player.tuning.runSpeed).toBe(150);
  });
});

describe.each(['down', 'up', 'left', 'right'] as const)('under gravity %s', (gravity) => {
  function standing() {
    const rig = inspect(hall);
    rig.game.player.setGravityDirection(gravity);
    rig.play(90);
    return rig;
  }

  test('a jump is explained and foreseen as any other', () => {
    const { game, play, verdicts } = standing();
    const arc = new ArcFinder(game.player).find({});
    const path = arc.slice(1).map(() => (play(1, { jump: true }), game.player.position));
    expect(arc.slice(1)).toEqual(path);
    expect(verdicts()).toEqual([['jumped from the ground', 'rose 54 px']]);
  });

  test('the overlay has the body and its contacts on the right sides', () => {
    const { game, play } = standing();
    const { player, world } = game;
    // Into the corner that is farthest to the top left.
    play(200, {
      moveX: gravity === 'down' || gravity === 'up' ? -1 : 0,
      moveY: gravity === 'down' || gravity === 'up' ? 0 : -1,
    });
    expect(bodyAt(player.position, gravity, player.tuning)).toEqual(player.body);
    const lines = touchingSides(player.body, gravity, player.contacts).map(([from, to]) =>
      from.x === to.x ? `x ${from.x}` : `y ${from.y}`,
    );
    const far = world.bounds.width - 16;
    const corner = {
      down: [`y ${far}`, 'x 16'],
      up: ['y 16', 'x 16'],
      left: ['x 16', 'y 16'],
      right: [`x ${far}`, 'y 16'],
    };
    expect(lines).toEqual(corner[gravity]);
  });
});

test('the arc lands on a crate, and starts from one', () => {
  const crate = { type: 'crate', x: 64, y: 160, width: 96, height: 16 };
  const { game, play } = inspect(withThings(crate));
  const { player } = game;
  const finder = new ArcFinder(player);
  play(2);
  expect(solidBodiesFor(player, game.world.bounds)).toEqual([{ x: 64, y: 160, width: 96, height: 16 }]);
  for (const moveX of [1, 0]) {
    const arc = finder.find({ moveX });
    play(arc.length - 1, { moveX, jump: true });
    expect([arc.length > 20, arc.at(-1), arc.at(-1).y]).toEqual([true, player.position, 160]);
    play(20);
  }
  expect(player.contacts.standingOn).toBeDefined();
});

test('a rewind crosses rooms, and so do the arc and a recording', () => {
  const rooms = ['West', 'East'].map((name, i) => ({
    ...walls('........', '........', '........', '........', '........', 'P.......', '########'),
    name,
    place: { x: 128 * i, y: 0 },
  }));
  const { game, run, play, code } = inspect(rooms);
  const hashes = Array.from({ length: 100 }, () => (play(1, { moveX: 1 }), stateHash(game)));
  const crossing = run.history.slice().find(({ signals }) => signals.some(({ type }) => type === 'roomEntered')).tick;
  const { replay } = writeRecording(game, run.history.slice());
  for (const [tick, name] of [
    [crossing, 'East'],
    [100, 'East'],
    [crossing - 5, 'West'],
  ] as const) {
    run.seek(tick);
    expect([game.room.name, stateHash(game)]).toEqual([name, hashes[tick - 1]]);
  }
  const landing = new ArcFinder(game.player).find({ moveX: 1 }).at(-1);
  expect([landing.x > 144, landing.y]).toEqual([true, 96]);
  expect(openRecording(JSON.stringify(replay), run, code).run).toBe(run);
  run.seek(100);
  expect([game.room.name, stateHash(game)]).toEqual(['East', hashes[99]]);
});

describe('with two players', () => {
  function played() {
    const rig = inspect(hall, { players: 2 });
    rig.play(5);
    rig.play(60, [{ jump: true }, { moveX: 1 }]);
    rig.play(4, [{}, { jump: true }]);
    rig.play(40);
    return rig;
  }

  test('following the other keeps the history and the place in it, and explains that one', () => {
    const { game, run, play, verdicts } = played();
    const [first, end] = [verdicts(), stateHash(game)];
    run.seek(70);
    run.follow(1);
    expect([run.tick, run.player === game.players[1], run.frame.x]).toEqual([70, true, game.players[1].position.x]);
    expect(verdicts()).toEqual([['jumped from the ground', 'cut after 4 ticks', expect.stringMatching(/^rose/)]]);
    run.seek(109);
    expect(stateHash(game)).toBe(end);
    play(3, [{}, { jump: true }]);
    expect(verdicts()).toHaveLength(2);
    expect(writeRecording(game, run.history.slice()).faithful).toBe(true);
    run.follow(0);
    expect(verdicts()).toEqual(first);
  });

  test('each player has its own edits, and a recording has them all', () => {
    const { game, run, play, code } = played();
    const speeds = ({ players }) => players.map(({ baseTuning }) => baseTuning.runSpeed);
    run.retune({ runSpeed: 50 });
    run.follow(1);
    expect(run.edits).toEqual({});
    run.retune({ runSpeed: 70 });
    run.seek(60);
    expect(speeds(game)).toEqual([50, 70]);
    expect(new Rehearsal(run).result.replayed.at(-1).x).toBeLessThan(run.history.at(109).x);
    play(10, [{ moveX: 1 }, { moveX: 1 }]);
    const { replay, faithful } = writeRecording(game, run.history.slice());
    expect([speeds(playReplay(replay, code).game), faithful]).toEqual([[50, 70], true]);
  });
});
