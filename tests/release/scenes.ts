// A program as a user of the release wrote it. The archives were recorded from it, so a change means recording again.
import { createCharacter, createWorld, defineAbility, presets, scaleTuning, tileShape } from '@surefoot/controller';
import { dash, doubleJump, ladder, shoot, wallJump } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { door, gameOptionsFor, gem, key, parseAscii, walker } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';
import { assign, createMachine, sendParent } from 'xstate';

const hover = defineAbility({
  name: 'hover',
  buttons: ['hover'],
  tuning: { hoverTime: { default: 0.3, unit: 's' } },
  memory: { hoverTicks: 0 },
  signals: {} as { hovered: { y: number } },
  states: { hover: { parent: 'airborne', entry: ['startHover'] } },
  guards: { mayHover: (_, tick) => tick.pressed('hover'), hoverOver: (context) => context.hoverTicks <= 0 },
  actions: {
    startHover(context, tick) {
      context.hoverTicks = tick.ticks(tick.tuning.hoverTime);
      tick.signal('hovered', { y: context.y });
    },
    hold(context) {
      context.vy = -20;
      context.hoverTicks--;
    },
  },
  transitions: [
    { on: 'decide', from: ['jump', 'fall'], guard: 'mayHover', to: 'hover' },
    { on: 'decide', from: 'hover', guard: 'hoverOver', to: 'fall' },
    { on: 'move', from: 'hover', actions: ['hold', 'move'] },
  ],
});

/** A kind of the user's own, with a name that a later release may want too. */
const crate = {
  type: 'crate',
  machine: createMachine({
    context: { knocks: 0 },
    initial: 'whole',
    states: {
      whole: {
        tags: ['solid'],
        on: { touch: { actions: assign({ knocks: ({ context }) => context.knocks + 1 }) } },
        always: {
          guard: ({ context }) => context.knocks >= 9,
          target: 'broken',
          actions: sendParent({ type: 'broke' }),
        },
      },
      broken: {},
    },
  }),
  rules: {
    broke(_, { id, x, y }, game) {
      game.remove(id);
      game.spawn({ type: 'coin', x: x + 24, y, width: 16, height: 16 });
    },
  },
};

const frog = {
  type: 'frog',
  character: { tuning: { width: 8, height: 8, jumpSpeed: 200 } },
  machine: createMachine({
    context: { hops: 0 },
    type: 'parallel',
    states: {
      mood: { initial: 'calm', states: { calm: { on: { touch: 'startled' } }, startled: {} } },
      legs: { on: { hopped: { actions: assign({ hops: ({ context }) => context.hops + 1 }) } } },
    },
  }),
  step: (self, game) => self.character.step({ jump: game.world.tick % 30 < 20 }),
  rules: { landed: (_, self) => self.send({ type: 'hopped' }) },
};

/** What the scenes are played with. */
export const code = {
  abilities: [wallJump, dash, doubleJump, ladder, shoot, hover],
  entities: [walker(), key(), door(), gem(), crate, frog],
};

export interface Scene {
  /** Gives a game, or a lone character. */
  make(runtime: 'actor' | 'compiled', given: typeof code): any;
  /** Runs of ticks and what is held, such as `20 right jump, 5`. */
  script: string;
  /** What the host does before a tick. */
  calls?: Record<number, (subject: any) => unknown>;
}

const level = (rows: string, more = '') =>
  parseAscii(`[map]\n${rows.replaceAll('|', '\n')}\n${more.replaceAll('|', '\n')}`);
const sky = '....................|'.repeat(6);
const flat = `${sky}.P..................|####################`;

const lone =
  (rows: string, more = '', withAbilities = false): Scene['make'] =>
  (runtime, { abilities }) => {
    const map = level(rows, more);
    const world = createWorld(map);
    return createCharacter({ world, position: map.spawn, runtime, abilities: withAbilities ? abilities : [] });
  };
const game =
  (rows: string, more = '', options = {}): Scene['make'] =>
  (runtime, given) =>
    createGame({ level: level(rows, more), runtime, ...given, ...options });

/** A game of a level as its file asks. */
export const sceneOf = (document, script = '10, 12 right, 14 right jump, 14'): Scene => ({
  make: (runtime) => createGame({ ...gameOptionsFor(document), runtime }),
  script,
});

export const scenes: Record<string, Scene> = {
  jumps: { make: lone(flat), script: '3, 20 right run, 25 right jump, 12 left, 4 jump, 14, 30 jump, 20' },
  'coyote time and the buffer': {
    make: lone(`${sky}.P..................|###.................|###.................|####################`),
    script: '20 right, 10 right jump, 22 right, 20 right jump, 30',
  },
  slopes: {
    make: lone(`${sky}.......ab#BA........|.P../########\\..uwWU..|########################`),
    script: '190 right, 30 left, 20 left jump, 20',
  },
  planks: {
    make: lone(`${sky}.===................|....................|.P..................|####################`),
    script: '40 jump, 10, 3 down jump, 40',
  },
  surfaces: {
    make: lone(
      `${sky}.P..................|##IIIKKK##Q#########`,
      '[legend]|I = solid friction=0.2|K = solid conveyor=45.5|Q = solid launch=300',
    ),
    script: '30 right, 30, 60 right, 40',
  },
  riding: {
    make: lone(
      `${sky}.P..................|....................|....................`,
      '[entities]|platform 0,7 4x0.5 move=5,-3>9,0 speed=47.3 wait=0.2',
    ),
    script: '70, 6 right, 15 jump, 90',
  },
  'a one-way lift': {
    make: lone(
      `${sky}.P..................|....................|####################`,
      '[entities]|platform 0,7 3x0.5 move=0,-4 speed=31.7 oneWay',
    ),
    script: '60, 3 down jump, 50',
  },
  zones: {
    make: lone(
      flat,
      '[entities]|gravity 3,0 4x7 scale=0.55|trigger 8,4 2x3 name=bell move=1,0|hazard 12,6 1x1 hurt cause=nettle|hazard 16,6 1x1 cause=lava',
    ),
    script: '20 right, 12 right jump, 130 right, 60',
    calls: { 170: (hero) => hero.respawn({ x: 24, y: 112 }) },
  },
  'dash and double jump': {
    make: lone(flat, '', true),
    script: '5, 12 right dash, 25, 10 jump, 3, 10 jump, 12 left up dash, 50',
  },
  'an ability of the user': { make: lone(flat, '', true), script: '10 jump, 25 right hover, 40' },
  'wall jump': {
    make: lone(`${'....#|'.repeat(8)}.P..#|#####`, '', true),
    script: '15 right, 32 right jump, 6 right, 14 right jump, 50',
  },
  ladder: {
    make: lone(`${sky}##H##|..H..|..H..|.PH..|#####`, '', true),
    script: '9 right, 30 up, 8, 60 up, 30 down, 10 right jump, 30',
  },
  'calls to a character': {
    make: lone(flat),
    script: '60 right, 60 left, 70 right',
    calls: {
      5: (hero) => hero.impulse({ x: 133.3, y: -244.4 }),
      45: (hero) => hero.resize({ height: 8 }),
      55: (hero) => hero.knockback({ x: -80.5, y: -190 }, { lockTime: 0.3, invulnerableTime: 0.6 }),
      95: (hero) => hero.teleport({ x: 200, y: 60 }, { keepSpeed: true }),
      110: (hero) => hero.setTuning({ runSpeed: 171.3 }),
      130: (hero) => hero.kill('test'),
      140: (hero) => hero.respawn({ x: 40, y: 112 }),
    },
  },
  'calls to a world': {
    make: lone(flat, '[entities]|platform 10,1 2x0.5 move=3,0|platform 14,2 2x0.5'),
    script: '40, 100 right',
    calls: {
      2: ({ world }) => world.setTile(5, 6, tileShape('slope45')),
      3: ({ world }) => world.setTile(6, 6, tileShape('slope45:x')),
      4: ({ world }) => world.setTile(19, 7, null),
      5: ({ world }) => world.setTile(0, 0, { pixels: Array(16).fill('####............') }),
      8: ({ world }) => world.platforms[0].remove(),
      10: ({ world }) => world.addPlatform({ x: 8, y: 113, width: 32, height: 4 }),
      ...Object.fromEntries(
        Array.from({ length: 20 }, (_, i) => [
          12 + i,
          ({ world }) => world.platforms[1].moveTo({ x: 8 + i * 0.37, y: 112 - i * 0.8 }),
        ]),
      ),
      50: ({ world }) => world.addZone({ x: 130, y: 0, width: 40, height: 120, name: 'west', tag: 'mist' }),
      60: ({ world }) => world.platforms[0].teleport({ x: 100, y: 10 }),
      70: ({ world }) =>
        world.addPlatform({
          x: 0,
          y: 8,
          width: 16,
          height: 4,
          path: [
            { x: 90, y: 8 },
            { x: 90, y: 30 },
          ],
          loop: true,
        }),
      130: ({ world }) => world.zones[0].remove(),
    },
  },
  'large tiles at 120 ticks a second': {
    make(runtime) {
      const map = parseAscii(`${sky}.P../#\\.....|############`.replaceAll('|', '\n'), { tileSize: 35 });
      const tuning = scaleTuning(presets.runner, { from: 32, to: 35 });
      return createCharacter({ world: createWorld(map, { tickRate: 120 }), position: map.spawn, tuning, runtime });
    },
    script: '90 right run, 40 right jump, 50',
  },
  "the host's own terrain": {
    make(runtime) {
      const ramp = tileShape('slope45');
      const world = createWorld({
        name: 'own',
        tileSize: 16,
        bounds: { x: -100, y: -50, width: 400, height: 170 },
        query(_, found) {
          found.box(-100, 100, 400, 20, { surface: { friction: 0.7 } });
          found.box(60, 70, 50, 4, { oneWay: true });
          found.shape(10, 84, ramp);
        },
      });
      return createCharacter({ world, position: { x: -50.3, y: 100 }, runtime });
    },
    script: '45 right, 20 right jump, 40',
  },
  'coins, a checkpoint and a death': {
    make: game(`${sky}.Po.C.o.*.^..G|##############`, '[legend]|* = entity gem', {
      loseCoinsOnDeath: true,
      respawnDelay: 0.2,
    }),
    script: '85 right, 70',
  },
  'the goal': { make: game(`${sky}.P.o.G..|########`), script: '60 right' },
  shooting: {
    make: game(
      `${sky}.P........+...D..W.#|####################`,
      '[legend]|D = entity door opens=targets|W = entity walker',
    ),
    script: `${'2 shoot, 16, '.repeat(6)}10 jump shoot, 50`,
  },
  walkers: {
    make: game(`${sky}.P.....W...#.W...|################.`, '[legend]|W = entity walker facing=left'),
    script: '18 right, 12 right jump, 170',
  },
  stomping: {
    make: game(`.P..|....|....|#W#.|####`, '[legend]|W = entity walker'),
    script: '70',
  },
  'keys and doors': {
    make: game(
      `${sky}.P.k..D..j..E..F.G|##################`,
      '[legend]|k = entity key lock=red|D = entity door lock=red|j = entity key|E = entity door|F = entity door lock=blue',
    ),
    script: '150 right',
  },
  'kinds of the user': {
    make: game(`${sky}.P.X....f.....|##############`, '[legend]|X = entity crate|f = entity frog'),
    script: '100 right',
  },
  'calls to a game': {
    make: game(`${sky}.P.o.o.o.f....|##############`, '[legend]|f = entity frog'),
    script: '60 right, 60 left, 30 right',
    calls: {
      5: (it) => it.spawn({ type: 'walker', x: 190, y: 96, width: 16, height: 16 }),
      10: (it) => it.remove('coin-2'),
      20: (it) => it.world.setTile(3, 2, tileShape('slope26High:x')),
      30: (it) => it.entities.find(({ type }) => type === 'frog').character.impulse({ x: 40, y: -250 }),
      35: (it) => it.entities.find(({ type }) => type === 'frog').send({ type: 'touch' }),
      70: (it) => it.restore(JSON.parse(JSON.stringify(it.snapshot()))),
      80: (it) => it.player.kill('test'),
      125: (it) => it.restart(),
    },
  },
  ...Object.fromEntries(
    ['1-1', '1-2', '1-3', '2-1', '2-2', '2-3', '3-1', '3-2', '3-3'].map((number) => [
      `level ${number}`,
      sceneOf(shippedLevel(number)),
    ]),
  ),
};
