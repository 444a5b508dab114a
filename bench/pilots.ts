// What pilots cost, how well they steer, and how building a jump graph grows with the level.
import { createCharacter, createWorld, type Input, type Point, tileShape } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, type LevelDocument } from '@surefoot/levels';
import { createJumpGraph } from '@surefoot/levels/navigation';
import { shippedLevel } from '@surefoot/levels/shipped';
import { type Row, rounded, runTables, screens, timed } from './search/cases.js';

const CROWD = 100;
const TICKS = 1200;
/** Ticks for which a pilot keeps its point. */
const ERRAND = 300;

function building(level: LevelDocument): Row {
  const options = gameOptionsFor(level);
  const practice = gameOptionsFor(screens(4));
  createJumpGraph({ ...practice, stored: createJumpGraph(practice).toJSON() });
  const [graph, seconds] = timed(() => createJumpGraph(options));
  const stored = JSON.stringify(graph);
  const [, loading] = timed(() => createJumpGraph({ ...options, stored }));
  const { tuning, abilities } = options;
  const world = createWorld(level);
  const pilot = graph.pilot(createCharacter({ world, position: level.spawn, tuning, abilities }));
  pilot.toward(level.spawn);
  world.setTile(12, level.spawn.y / level.tileSize - 2, tileShape('solid', level.tileSize));
  const [, mending] = timed(() => pilot.toward(level.spawn));
  return {
    seconds: rounded(seconds),
    'ms a column': rounded((1000 * seconds) / level.columns),
    'loading, ms': rounded(1000 * loading),
    'times as quick': rounded(seconds / loading),
    KB: Math.round(stored.length / 1024),
    'after setTile, ms': rounded(1000 * mending),
  };
}

/**
 * A hundred characters start all over the level. Each goes from coin to coin, or with `chase` follows a point of its own
 * that sweeps along them. One that dies starts again. Their inputs are then played again with no pilots.
 */
function piloting(level: LevelDocument, chase: boolean): Row {
  const { tuning, abilities } = gameOptionsFor(level);
  const graph = createJumpGraph({ level, tuning, abilities });
  const points = level
    .entities!.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height }))
    .sort((a, b) => a.x - b.x);
  const standing = level.entities!.filter(({ type }) => /checkpoint|goal|sign/.test(type));
  const homes = [level.spawn, ...standing.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height }))];
  const homeOf = (i: number): Point => ({ ...homes[i % homes.length]!, x: homes[i % homes.length]!.x + i / 20 - 2.5 });
  const pointAt = (index: number): Point => points[Math.abs((index % (2 * points.length - 2)) - points.length + 1)]!;
  const pointFor = (i: number, tick: number): Point => {
    if (!chase) return points[(i + 7 * Math.floor((tick + 3 * i) / ERRAND)) % points.length]!;
    const way = i + (tick + 3 * i) / 60;
    const [from, to, part] = [pointAt(Math.floor(way)), pointAt(Math.floor(way) + 1), way % 1];
    return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
  };
  const play = (first: number, inputs: Input[], steer: boolean) => {
    const world = createWorld(level);
    const crowd = Array.from({ length: CROWD }, (_, i) =>
      createCharacter({ world, position: homeOf(first + i), tuning, abilities, runtime: 'compiled' }),
    );
    const pilots = crowd.map((character) => graph.pilot(character));
    const seen = { arrived: 0, moving: 0, waiting: 0, noWay: 0, deaths: 0 };
    const times: number[] = [];
    for (let tick = 0, at = 0; tick < TICKS; tick++) {
      const [, seconds] = timed(() => {
        world.step();
        for (let i = 0; i < CROWD; i++) {
          const [character, pilot] = [crowd[i]!, pilots[i]!];
          if (steer) inputs[at] = pilot.toward(pointFor(first + i, tick));
          character.step(inputs[at++]);
          seen[pilot.status]++;
          if (character.state !== 'dead') continue;
          seen.deaths++;
          character.respawn(homeOf(first + i));
        }
      });
      times.push(1000 * seconds);
    }
    return { seen, mean: times.reduce((sum, time) => sum + time) / TICKS, times: times.sort((a, b) => a - b) };
  };
  // Another crowd warms the code up.
  play(CROWD, [], true);
  const inputs: Input[] = [];
  const { seen, mean, times } = play(0, inputs, true);
  const alone = play(0, inputs, false).mean;
  const share = (count: number): number => Math.round((100 * count) / (CROWD * TICKS));
  return {
    'ms a tick': rounded(mean - alone),
    'times their own ticks': rounded((mean - alone) / alone),
    '99th percentile': rounded(times[Math.floor(0.99 * TICKS)]!),
    longest: rounded(times.at(-1)!),
    '% moving/arrived/waiting/noWay': [seen.moving, seen.arrived, seen.waiting, seen.noWay].map(share).join('/'),
    deaths: seen.deaths,
  };
}

/** The first ticks of a game with a chaser beside the player, in which the chaser's graph is built. */
function waking(level: LevelDocument): Row {
  const { x, y } = level.spawn;
  const chaser = { type: 'chaser', x: x + 64, y: y - 16, width: 16, height: 16, properties: { speed: 60 } };
  createJumpGraph(gameOptionsFor(screens(4)));
  const game = createGame(gameOptionsFor({ ...level, entities: [...level.entities!, chaser] }));
  const times = Array.from({ length: TICKS }, () => 1000 * timed(() => game.step())[1]);
  const busy = times.filter((time) => time > 1).sort((a, b) => a - b);
  return {
    'ticks over 1 ms': busy.length,
    'their median, ms': rounded(busy[busy.length >> 1]!),
    longest: rounded(busy.at(-1)!),
  };
}

const scenes = { '2-1': 'hills', '1-1': 'a ferry and a lift', '2-3': 'ten movers', '3-3': 'dashes and walls' };

runTables(import.meta.url, [
  {
    'Graph of 4 screens': () => building(screens(4)),
    'Graph of 16 screens': () => building(screens(16)),
    'Graph of 64 screens': () => building(screens(64)),
    'Graph of 1-1': () => building(shippedLevel('1-1')),
    'Graph of 2-3': () => building(shippedLevel('2-3')),
  },
  Object.fromEntries(
    Object.entries(scenes).flatMap(([name, what]) => [
      [`100 pilots in ${name} (${what})`, () => piloting(shippedLevel(name), false)],
      [`100 pilots in ${name}, moving points`, () => piloting(shippedLevel(name), true)],
    ]),
  ),
  { 'A chaser in 2-3': () => waking(shippedLevel('2-3')) },
]);
