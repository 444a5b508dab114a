import { playReplay, record, stateHash, tileShape } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { capture, fork, rewind } from '@surefoot/controller/tools';
import { gameOptionsFor } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { play, room, throughJson } from './rig.js';

const HALL = '........|........|........|########';
const START = '........|........|.P......|########';
const [right, left] = [{ moveX: 1 }, { moveX: -1 }];

describe('borders', () => {
  test('the game starts in the room that has a spawn, in the pixels of the world', () => {
    const rooms = [room('A', '0,0', HALL), room('B', '8,0', START)];
    const { game } = play(rooms);
    expect(game.level).toBe(rooms[1]);
    expect(game.player.position).toEqual({ x: 152, y: 48 });
    expect(game.room.bounds).toEqual({ x: 128, y: 0, width: 128, height: 64 });
    expect(game.roomsIn({ x: 100, y: 0, width: 50, height: 9 }).map(({ name }) => name)).toEqual(['A', 'B']);
  });

  test('a jump across a border keeps its arc, and holding jump is no new press', () => {
    const arc = (rooms) => {
      const { game, walkTo } = play(rooms);
      let jumps = 0;
      game.player.on('jumped', () => jumps++);
      walkTo(110);
      const trace = Array.from({ length: 70 }, () => (game.step({ moveX: 1, jump: true }), game.player.position));
      return { trace, jumps };
    };
    const whole = room('W', '0,0', '................|................|.P..............|################');
    expect(arc([room('A', '0,0', START), room('B', '8,0', HALL)])).toEqual({ ...arc(whole), jumps: 1 });
  });

  test('each real crossing gives one signal', () => {
    const { game, entered, run, walkTo } = play([
      room('A', '0,0', '........|.P......|########'),
      room('Above', '0,-4', '........|........|........|........'),
      room('B', '8,0', '........|........|########'),
    ]);
    run(60, { jump: true });
    expect(entered.splice(0)).toEqual(['Above', 'A']);
    for (const x of [127, 129, 127, 129, 128]) {
      game.player.teleport({ x, y: 32 });
      run(5);
    }
    expect(entered).toEqual([]);
    walkTo(150);
    expect(entered).toEqual(['B']);
    expect(game.roomsSeen.map(({ name }) => name)).toEqual(['A', 'Above', 'B']);
  });

  test('a fall enters the room below, and kills where there is none', () => {
    const top = room('Top', '0,0', '........|...P....|#..##..#');
    const rooms = [top, room('Below', '0,3', `${'....|'.repeat(20)}####`)];
    const lucky = play(rooms);
    lucky.until(() => lucky.game.player.position.y === 368, left);
    expect([lucky.entered, lucky.game.deaths]).toEqual([['Below'], 0]);
    const deathOf = (levels) => {
      const { game, until } = play(levels);
      game.player.teleport({ x: 96, y: 40 });
      until(() => game.deaths === 1);
      return [game.world.tick, game.player.position];
    };
    expect(deathOf(rooms)).toEqual(deathOf(top));
  });

  test('a side is a wall where no room lies, also above the room and at another depth', () => {
    const rooms = [
      room('A', '0,0', '....|.P..|####'),
      room('Lower', '4,3', '....|....|####'),
      { ...room('Behind', '4,0', '....|....|####'), depth: 1 },
    ];
    const { game, entered, run } = play(rooms);
    run(60, right);
    run(90, { moveX: 1, jump: true });
    expect([game.player.body.x + game.player.body.width, entered]).toEqual([64, []]);
  });

  test('under sideways gravity the top and bottom are the walls, and a side with no room is a drop', () => {
    const fall = (levels) => {
      const { game, until } = play(levels, { players: [{ gravityDirection: 'right' }] });
      until(() => game.deaths === 1, { moveY: -1 });
      return [game.world.tick, game.player.position];
    };
    const alone = room('A', '0,0', START);
    expect(fall([alone, room('Far', '30,-20', HALL)])).toEqual(fall(alone));
  });

  test('under sideways gravity, a row of planks is the same whether or not it is cut', () => {
    const restOf = (levels) => {
      const { game, run } = play(levels, { players: [{ gravityDirection: 'left' }] });
      game.player.teleport({ x: 100, y: 18 });
      run(40);
      return game.player.position;
    };
    const cut = [room('A', '0,0', 'P....|=====|.....'), room('B', '5,0', '...|===|...')];
    expect(restOf(cut)).toEqual(restOf(room('Whole', '0,0', 'P.......|========|........')));
  });

  test('a player who is put in the sky of a far room falls into that room', () => {
    const { game, entered, run } = play([room('A', '0,0', START), room('Deep', '20,40', HALL)]);
    game.player.teleport({ x: 350, y: 560 });
    run(90);
    expect([entered, game.deaths, game.player.position.y]).toEqual([['Deep'], 0, 688]);
  });

  test('tiles and platforms are in the pixels of the world', () => {
    const { game } = play([room('A', '0,0', START), room('B', '8,0', HALL, 'platform 1,1 2x1 path=3,1 speed=60')]);
    const before = game.snapshot();
    expect(game.world.setTile(9, 0, tileShape('solid', 16))).toBe(true);
    expect(game.world.setTile(16, 0, null)).toBe(false);
    for (let i = 0; i < 10; i++) game.step();
    expect(game.world.platforms.map(({ x, y }) => [x, y])).toEqual([[154, 16]]);
    const after = throughJson(game.snapshot());
    game.restore(before);
    expect(game.world.shapeAt(9, 0)).toBe(null);
    game.restore(after);
    expect(game.world.shapeAt(9, 0).name).toBe('solid');
  });
});

describe('entities', () => {
  const rooms = () => [
    room('A', '0,0', START, 'entity coin 3,2', 'entity key 4,2 lock=red'),
    room('B', '8,0', HALL, 'entity checkpoint 1,2', 'entity door 4,2 1x3 lock=red', 'entity coin 6,2'),
    room('C', '16,0', HALL, 'entity walker 6,2 speed=20'),
  ];

  test('only the present room is awake; coins, keys and doors are remembered, and a key is carried', () => {
    const { game, walkTo, awake } = play(rooms());
    expect([awake(), game.totalCoins]).toEqual([['coin idle', 'key idle'], 2]);
    walkTo(160);
    expect(awake()).toEqual(['key collected', 'checkpoint raised', 'door shut', 'coin idle']);
    walkTo(280);
    expect(awake()).toEqual(['walker walking']);
    walkTo(20);
    expect([awake(), game.coins, game.totalCoins]).toEqual([['coin collected', 'key used'], 2, 2]);
    walkTo(170);
    expect(awake()).toEqual(['checkpoint raised', 'door open', 'coin collected']);
    expect(game.world.platforms).toEqual([]);
  });

  test('an enemy starts afresh, even one that was beaten', () => {
    const { game, walkTo, run } = play(rooms());
    walkTo(280);
    game.entities[0].send({ type: 'hit' });
    run(60);
    expect(game.entities).toEqual([]);
    walkTo(200);
    game.player.teleport({ x: 280, y: 48 });
    expect(game.entities.map(({ state, x, room: name }) => [state, x, name])).toEqual([['walking', 354, 'C']]);
  });

  test('a crate can be pushed into the next room, and is back in its place once it has slept', () => {
    const rooms = [room('A', '0,0', START, 'entity crate 3,2'), room('B', '8,0', HALL), room('C', '16,0', HALL)];
    const { game, walkTo } = play(rooms);
    const crates = (of = game) => of.entities.map(({ x }) => x);
    walkTo(160);
    const { x, width } = game.player.body;
    expect(crates()).toEqual([x + width]);
    const pushed = throughJson(game.snapshot());
    game.player.teleport({ x: 300, y: 48 });
    expect(crates()).toEqual([]);
    walkTo(100);
    expect([crates(), game.player.position.y]).toEqual([[48], 48]);
    const fresh = play(rooms).game;
    fresh.restore(pushed);
    expect(crates(fresh)).toEqual([x + width]);
  });

  test('what is spawned stays in its room if it is remembered', () => {
    const { game, walkTo, awake } = play([room('A', '0,0', START), room('B', '8,0', HALL)]);
    for (const type of ['coin', 'walker']) game.spawn({ type, x: 0, y: -100, width: 16, height: 16 });
    game.player.teleport({ x: 200, y: 48 });
    expect(awake()).toEqual([]);
    const other = play([room('A', '0,0', START), room('B', '8,0', HALL)]);
    other.game.restore(throughJson(game.snapshot()));
    walkTo(100);
    other.walkTo(100);
    expect([awake(), other.awake()]).toEqual([['coin idle'], ['coin idle']]);
  });

  test('a death goes back to a checkpoint in another room, which is awake, and puts back sleeping coins', () => {
    const { game, entered, until, walkTo, awake } = play(rooms(), { loseCoinsOnDeath: true });
    until(() => game.deaths === 1, right);
    expect([game.level.name, game.coins, game.totalCoins]).toEqual(['C', 1, 2]);
    until(() => game.player.state !== 'dead');
    expect([entered, game.player.position]).toEqual([['B', 'C', 'B'], { x: 152, y: 48 }]);
    expect(awake()).toEqual(['checkpoint raised', 'door open', 'coin idle']);
    walkTo(240);
    expect(game.coins).toBe(2);
  });

  test('a bad entity in a far room is refused at once, by the name of the room', () => {
    const entities = [{ type: 'coin', x: 0, y: 0, width: 1, height: 1, properties: { value: -1 } }];
    expect(() => play([room('A', '0,0', START), { ...room('Far', '80,0', HALL), entities }])).toThrow(
      /the room "Far": coin-1.properties.value is -1/,
    );
  });
});

describe.each(['door', 'teleporter'])('a %s', (type) => {
  const rooms = () => [
    room('A', '0,0', START, 'entity checkpoint 2,2', `entity ${type} 5,2 id=a to=Cellar#b`, 'platform 0,0 1x1'),
    {
      ...room('Cellar', '0,0', '........|........|........|........|########', `entity ${type} 2,3 id=b to=A#a`),
      depth: -1,
    },
  ];

  test('leads to another depth, and back only once the player has stepped out', () => {
    const { game, entered, until, run, walkTo } = play(rooms());
    until(() => entered.length > 0, right);
    expect([game.player.position, game.world.platforms]).toEqual([{ x: 40, y: 64 }, []]);
    run(30);
    walkTo(90);
    expect(entered).toEqual(['Cellar']);
    until(() => entered.length > 1, left);
    expect([game.level.name, game.player.position]).toEqual(['A', { x: 88, y: 48 }]);
  });

  test('does not keep a dead player from its checkpoint', () => {
    const { game, entered, until, run } = play(rooms());
    until(() => entered.length > 0, right);
    game.player.kill();
    run(90);
    expect([game.level.name, game.player.position]).toEqual(['A', { x: 40, y: 48 }]);
  });
});

describe.each(['actor', 'compiled'])('time travel on the %s runtime', (runtime) => {
  const rooms = [
    room('A', '0,0', START, 'entity coin 3,2', 'entity key 4,2 lock=red'),
    room('B', '8,0', HALL, 'entity checkpoint 1,2', 'entity door 4,2 1x3 lock=red', 'entity door 7,2 id=b to=C#c'),
    { ...room('C', '0,0', HALL, 'entity door 1,2 id=c', 'entity coin 3,2', 'entity walker 6,2'), depth: 1 },
  ];
  const options = { ...gameOptionsFor(rooms), runtime, loseCoinsOnDeath: true } as const;
  const TICKS = 420;
  const inputAt = (tick: number) => (tick > 110 && tick < 170 ? left : right);
  const seen = (game) => [stateHash(game), game.level.name, game.entities.map(({ id, state, x }) => [id, state, x])];
  const game = createGame(options);
  const recorder = record(game);
  const past = Array.from({ length: TICKS }, (_, tick) => {
    const moment = { saved: game.save(), snapshot: game.snapshot(), held: capture(game), seen: seen(game) };
    game.step(inputAt(tick));
    return moment;
  });
  while (game.player.state === 'dead') game.step();
  game.enterRoom('A');
  game.step();
  const replay = recorder.stop();

  function expectSameFutures(subject, goTo): void {
    for (let i = 1; i < 25; i++) {
      const from = (i * 137) % (TICKS - 20);
      goTo(past[from]);
      for (let tick = from; tick < from + 20; tick++) {
        expect(seen(subject), `tick ${tick}`).toEqual(past[tick].seen);
        subject.step(inputAt(tick));
      }
    }
  }

  test('the run visits every room and dies', () => {
    expect([game.roomsSeen.length, game.deaths > 0]).toEqual([3, true]);
  });

  test('a rollback crosses borders', () => expectSameFutures(game, ({ saved }) => game.load(saved)));

  test('a snapshot opens in a fresh game', () => {
    const fresh = createGame(options);
    expectSameFutures(fresh, ({ snapshot }) => fresh.restore(throughJson(snapshot)));
  });

  test('a fork can be rewound to any moment', () => {
    const copy = fork(game);
    expectSameFutures(copy, ({ held }) => rewind(copy, held));
    game.restart();
    game.enterRoom('C', { x: 60, y: 48 });
    expect(fork(game.player).world.shapeAt(9, 3)).toBe(null);
  });

  test('a replay plays', () => {
    const played = playReplay(JSON.stringify(replay), { entities: options.entities });
    expect([played.firstDifference, played.game.level.name]).toEqual([null, 'A']);
  });

  test('a restart goes back to the first room', () => {
    game.restart();
    expect(seen(game)).toEqual(past[0].seen);
  });
});
