import {
  createCharacter,
  createLoop,
  createWorld,
  levelFromGrid,
  playReplay,
  stateHash,
  tileShape,
} from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { describe, expect, test } from 'vitest';
import { explainFrames } from '../jumps/explain.js';
import { ArcFinder } from '../overlay/arc.js';
import { writeRecording } from '../recordings/write.js';
import { playerOf } from './frame.js';
import { Run } from './run.js';
import { Rehearsal } from './what-if.js';

const rows = ['....................', '....................', '....................', '######.....#########'];
const level = {
  ...levelFromGrid(
    rows.map((row) => row.split('').map((cell) => Number(cell === '#'))),
    { spawn: { x: 24, y: 48 } },
  ),
  platforms: [{ x: 200, y: 0, width: 32, height: 8, path: [{ x: 260, y: 0 }] }],
  entities: [{ type: 'coin', x: 56, y: 32, width: 16, height: 16 }],
};
const lively = (tick) => ({ moveX: tick % 200 < 150 ? 1 : -1, jump: tick % 70 > 55 });

/** A game with an enemy of the host's own, which moves after the step and now and then shoves the player. */
function rig(kind, runtime, { script = lively, ticks = 600, inspected = true, shoves = true } = {}) {
  const subject =
    kind === 'game'
      ? createGame({ level, runtime })
      : createCharacter({ world: createWorld(level), position: level.spawn, runtime });
  const hero = playerOf(subject);
  if (kind !== 'game') hero.on('died', () => hero.respawn(level.spawn));
  const host = { enemy: 0 };
  const loop = createLoop({
    step() {
      const input = script(subject.world.tick);
      if (kind !== 'game') subject.world.step();
      subject.step(input);
      if (++host.enemy % 45 === 0 && shoves) hero.impulse({ x: 30, y: -90 });
      if (host.enemy === 50) subject.world.setTile(15, 2, tileShape('slope45', 16));
    },
  });
  const contract = { loop, save: () => host.enemy, load: (enemy) => (host.enemy = enemy) };
  const run = inspected ? new Run(subject, ticks, contract) : undefined;
  const print = () => `${stateHash(subject)} ${host.enemy}`;
  const play = (count) => Array.from({ length: count }, () => (loop.step(), print()));
  return { subject, hero, loop, run, print, play };
}

describe.each([
  ['game', 'actor'],
  ['game', 'compiled'],
  ['character', 'actor'],
  ['character', 'compiled'],
])('a %s on the %s runtime', (kind, runtime) => {
  const plain = rig(kind, runtime, { inspected: false }).play(400);

  test('runs the same when it is recorded, its arcs predicted and its recording written', () => {
    const { run, hero, play } = rig(kind, runtime);
    const arcs = new ArcFinder(hero);
    const seen = plain.map((_, i) => {
      arcs.find(run.frame.input);
      if (i % 100 === 50) writeRecording(run.subject, run.history.slice());
      return play(1)[0];
    });
    expect(seen).toEqual(plain);
  });

  test("goes back to every tick that it holds, the host's state included, with no signals", () => {
    const { run, hero, play, print } = rig(kind, runtime, { ticks: 250 });
    play(400);
    const heard = [];
    hero.on('*', (signal) => heard.push(signal));
    expect([run.history.first, run.history.last]).toEqual([150, 400]);
    for (let tick = 400; tick >= 150; tick--) {
      run.seek(tick);
      expect(print(), `tick ${tick}`).toBe(plain[tick - 1]);
    }
    expect(heard).toEqual([]);
  });

  test('resumes from a past tick as it went on the first time, and drops the old future', () => {
    const { run, play } = rig(kind, runtime);
    play(400);
    for (const tick of [300, 90, 10]) {
      run.seek(tick);
      run.resume();
      expect(play(90)).toEqual(plain.slice(tick, tick + 90));
      expect(run.history.last).toBe(tick + 90);
    }
  });

  test('writes a recording that plays, across a full ring, a rewind and a change of tuning', () => {
    const { run, subject, play } = rig(kind, runtime, { ticks: 200 });
    play(330);
    run.seek(250);
    run.retune({ runSpeed: 90, width: 12 });
    play(60);
    const { replay, faithful } = writeRecording(run.subject, run.history.slice());
    const playback = playReplay(JSON.stringify(replay));
    expect([faithful, playback.ticks, playback.firstDifference]).toEqual([true, 180, null]);
    expect(stateHash(playback.game ?? playback.character)).toBe(stateHash(subject));
  });

  test('replays a late press with more coyote time, and leaves the real run alone', () => {
    const { run, play, print } = rig(kind, runtime, {
      script: (tick) => ({ moveX: 1, jump: tick >= 48 }),
      shoves: false,
    });
    play(55);
    const [miss] = explainFrames(run.history.slice(), 60);
    expect(miss.text).toBe('missed: 2 ticks after coyote time ended');
    run.seek(miss.tick);
    const before = print();
    const rehearsal = new Rehearsal(run);
    expect(rehearsal.result).toBeUndefined();
    run.retune({ coyoteTime: 0.15 });
    const { verdicts, replayed } = rehearsal.result;
    expect(verdicts).toMatchObject([{ tick: miss.tick, text: 'jumped on coyote tick 8 of 9' }]);
    expect(replayed.at(-1)).toMatchObject({ grounded: true, y: 48 });
    expect([print(), run.history.last]).toEqual([before, 55]);
  });

  test('replays the new run after retuning, plays on from it, and can put the old one back', () => {
    const script = (tick) => ({ moveX: 1, jump: tick >= 48 });
    const [old, tuned] = [0, 1].map(() => rig(kind, runtime, { script, shoves: false }));
    const { run } = old;
    const fell = old.play(100);
    tuned.hero.setTuning({ coyoteTime: 0.15 });
    const jumped = tuned.play(110);
    const replayToTheEnd = () => {
      run.seek(49);
      run.retune({ coyoteTime: 0.15 });
      run.replay();
      run.advance(10);
      return old.print();
    };
    expect(replayToTheEnd()).toBe(jumped[99]);
    expect(explainFrames(run.history.slice(), 60)).toMatchObject([{ tick: 49, text: 'jumped on coyote tick 8 of 9' }]);
    run.retune(run.unedited);
    run.restoreOriginal();
    expect(old.print()).toBe(fell[99]);
    replayToTheEnd();
    run.resume();
    expect(old.play(10)).toEqual(jumped.slice(100));
    expect(writeRecording(run.subject, run.history.slice()).faithful).toBe(true);
  });

  test('pauses on the very tick of a breakpoint, in the middle of a frame', () => {
    const { run, hero, loop } = rig(kind, runtime, { script: (tick) => ({ jump: tick >= 2 }), shoves: false });
    run.breakpoints.state.add('airborne');
    run.breakpoints.signal.add('landed');
    loop.frame(0);
    loop.frame(100);
    expect([loop.paused, run.tick, run.stoppedBy]).toEqual([true, 3, 'state airborne']);
    expect(run.frame.transitions.map(({ guard }) => guard)).toEqual(['mayJump']);
    run.resume();
    for (let time = 200; time < 3000; time += 100) loop.frame(time);
    expect([run.stoppedBy, hero.grounded, run.history.at(run.tick - 1).grounded]).toEqual([
      'signal landed',
      true,
      false,
    ]);
  });

  test('predicts the arc that it then flies', () => {
    const { run, hero, play } = rig(kind, runtime, {
      script: (tick) => ({ moveX: 1, jump: tick >= 5 }),
      shoves: false,
    });
    play(5);
    const [, ...arc] = new ArcFinder(hero).find({ moveX: 1 });
    expect(arc.length).toBeGreaterThan(30);
    expect(arc.map(() => (play(1), { x: run.frame.x, y: run.frame.y }))).toEqual(arc);
  });
});

test("the game's own changes of tuning are rewound, and the inspector's are not", () => {
  const { run, hero, play } = rig('game', 'actor');
  play(10);
  hero.setTuning({ jumpSpeed: 500 });
  play(10);
  run.retune({ runSpeed: 77 });
  run.seek(5);
  expect(hero.tuning.runSpeed).toBe(77);
  expect(hero.tuning.jumpSpeed).toBeLessThan(500);
  run.seek(15);
  expect(hero.tuning).toMatchObject({ runSpeed: 77, jumpSpeed: 500 });
});

test('with no loop it still explains, and looking back leaves the game running', () => {
  const game = createGame({ level });
  const run = new Run(game, 600);
  for (let tick = 0; tick < 30; tick++) game.step({ moveX: 1, jump: tick === 25 });
  run.seek(3);
  game.step();
  expect([game.world.tick, run.tick, run.history.last]).toEqual([31, 3, 31]);
  expect(explainFrames(run.history.slice(), 60)).toMatchObject([{ tick: 26, outcome: 'jumped' }]);
  expect(run.history.slice().flatMap(({ messages }) => messages)).toContainEqual({
    from: 'coin-1',
    to: 'game',
    type: 'coinCollected',
  });
});

test("stopping undoes its own pause, but not the host's", () => {
  const [mine, hosts] = [rig('game', 'actor'), rig('game', 'actor')];
  hosts.loop.pause();
  for (const { run } of [mine, hosts]) {
    run.seek(0);
    run.stop();
  }
  expect([mine.loop.paused, hosts.loop.paused]).toEqual([false, true]);
});

test('a character that enters another world starts a new history there', () => {
  const { run, hero, play } = rig('character', 'actor');
  play(20);
  const cave = createWorld(level);
  hero.enter(cave, level.spawn);
  cave.step();
  hero.step();
  run.seek(-5);
  expect([run.history.first, run.history.last, hero.world === cave, cave.tick]).toEqual([0, 1, true, 0]);
});
