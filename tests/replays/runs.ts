import {
  createCharacter,
  createWorld,
  presets,
  type Replay,
  record,
  scaleTuning,
  tileShape,
} from '@surefoot/controller';
import { dash, doubleJump, ladder, shoot, wallJump } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { levelOf } from '../behaviour/rig.js';
import { entities } from './kinds.js';

export const abilities = [wallJump, dash, doubleJump, ladder, shoot];

export const yard = String.raw`
  [legend]
  I = solid friction=0.2
  K = solid conveyor=45.5
  Q = plank launch=380
  X = spikes hurt
  [map]
  ..............................
  ......o.......===.....+......#
  ...........H.............{}..#
  ....ef.....H....o............#
  ...........H.......7#r......t#
  .....o.....H...............Ls#
  .P......o.C....ab\..X..uwU..s#
  ####IIKK######Q######^########
  [entities]
  platform 13,4 2x0.5 move=3,-2>5,0 speed=47.3 wait=0.2
  platform 4,2 2x0.5 move=0,3 speed=31.7 oneWay
  gravity 22,0 4x7 scale=0.55
  entity crate 4,6
  entity frog 7,6`;

/** Held controls that change every few ticks, and lean one way and then the other. */
function inputAt(tick: number) {
  const noise = (salt: number, every: number) => (Math.imul(Math.floor(tick / every) + salt, 0x9e3779b1) >>> 13) % 10;
  const way = tick % 520 < 300 ? 1 : -1;
  return {
    moveX: way * [1, 1, 1, 1, 1, 1, 0.61, 0, -1, -0.3][noise(1, 11)],
    moveY: [-1, -1, -1, 1, 0, 0, 0, 0, 0, 0][noise(77, 23)],
    jump: tick > 70 && noise(300, 9) < 4,
    run: noise(41, 50) < 6,
    dash: tick % 53 === 40,
    shoot: noise(555, 13) < 2,
  };
}

type Options = { runtime?: 'actor' | 'compiled'; watch?: (subject) => void };

export const yardGame = (runtime?: Options['runtime']) =>
  createGame({ level: levelOf(yard), abilities, entities, runtime, loseCoinsOnDeath: true, respawnDelay: 0.2 });

/** A game with every ability, entities of its own, a listener that calls back, and a rewind. */
function gameRun({ runtime, watch }: Options = {}): Replay {
  const game = yardGame(runtime);
  const { player, world } = game;
  const recorder = record(game);
  watch?.(game);
  player.on('hurt', () => player.knockback({ x: -80.5, y: -190 }));
  let kept;
  const calls = {
    90: () => game.spawn({ type: 'sledge', x: 200, y: 0, width: 24, height: 8 }),
    130: () => world.setTile(9, 3, tileShape('slope26High:x')),
    170: () => player.setTuning({ runSpeed: 171.3, dashes: 2 }),
    200: () => (kept = game.snapshot()),
    230: () => game.entities[0].send({ type: 'touch' }),
    260: () => player.kill('test'),
    330: () => game.restore(kept),
    360: () => game.entities.find(({ type }) => type === 'frog').character.impulse({ x: 40, y: -250 }),
    400: () => game.remove('coin-1'),
    420: () => player.teleport({ x: 200, y: 112 }),
    440: () => player.teleport({ x: 184, y: 70 }),
    480: () => player.teleport({ x: 328, y: 112 }),
    640: () => game.restart(),
  };
  for (let tick = 0; tick < 700; tick++) {
    calls[tick]?.();
    game.step(inputAt(tick));
  }
  return recorder.stop();
}

/** A lone character on 35 px tiles at 120 ticks a second, with a platform that the host drives, and a second room. */
function characterRun({ runtime, watch }: Options = {}): Replay {
  const level = levelOf(yard, 35);
  const first = createWorld(level, { tickRate: 120 });
  const tuning = scaleTuning(presets.runner, { from: 32, to: 35 });
  const hero = createCharacter({ world: first, position: level.spawn, tuning, runtime });
  const barge = first.addPlatform({ x: 70, y: 225, width: 90, height: 20 });
  first.step();
  hero.step();
  const recorder = record(hero);
  watch?.(hero);
  hero.on('died', () => hero.respawn({ x: 560, y: 60 }));
  const calls = {
    300: () => hero.impulse({ x: 333.3, y: -444.4 }),
    350: () => hero.resize({ height: 17 }),
    420: () => first.addZone({ x: 0, y: 0, width: 300, height: 300, name: 'west' }),
    450: () => first.platforms[0].teleport({ x: 500, y: 200 }),
    500: () => barge.remove(),
    550: () => hero.teleport({ x: 985, y: 50 }),
    700: () =>
      hero.enter(createWorld(levelOf('.........\n.P.mnNM..\n#########', 35), { tickRate: 120 }), { x: 30, y: 70 }),
  };
  for (let tick = 0; tick < 900; tick++) {
    calls[tick]?.();
    if (tick < 500) barge.moveTo({ x: 70 + tick * 0.37, y: 225 - (tick % 200) * 0.21 });
    if (tick % 97 !== 96) hero.world.step();
    hero.step(inputAt(tick));
  }
  return recorder.stop();
}

/** A lone character in terrain that is the host's own. */
function ownTerrainRun({ runtime, watch }: Options = {}): Replay {
  const ramp = tileShape('slope45');
  const world = createWorld({
    name: 'own',
    tileSize: 16,
    bounds: { x: -100, y: -50, width: 400, height: 170 },
    query(_, found) {
      found.box(-100, 100, 400, 20, { surface: { friction: 0.7 } });
      found.box(60, 60, 50, 4, { oneWay: true });
      found.box(150, 20, 16, 80, { tag: 'ladder' });
      found.box(200, 96, 30, 4, { hazard: { hurt: true } });
      found.shape(10, 84, ramp);
    },
  });
  world.addPlatform({ x: -90, y: 70, width: 30, height: 9, path: [{ x: 0, y: 10 }], speed: 55.5 });
  const hero = createCharacter({ world, position: { x: -50.3, y: 100 }, abilities: [ladder, dash], runtime });
  const recorder = record(hero);
  watch?.(hero);
  for (let tick = 0; tick < 500; tick++) {
    world.step();
    hero.step(inputAt(tick));
  }
  return recorder.stop();
}

/** The runs that are committed under recorded/, by name. */
export const runs = { game: gameRun, character: characterRun, 'own-terrain': ownTerrainRun };
