import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseAscii, writeLevelJson } from '@surefoot/levels';
import { expect, test } from 'vitest';
import { levelsOf, Pool } from '../../import/pool.js';
import { catalog } from '../tools/catalog.js';
import { tunablesOf, withAbility } from './abilities.js';
import { blankLevel } from './blank.js';
import { EditedLevel } from './edited-level.js';
import { refusalOf, warningsOf } from './problems.js';

const withSettings = (settings) => ({ ...blankLevel(), settings });

async function read(name, text) {
  const [level] = await levelsOf({ pool: Pool.empty.with([new File([text], name)]), maps: [name], path: name });
  return level;
}

test('an ability that is taken away takes its tuning along, and only that', () => {
  const level = withSettings({
    abilities: ['dash', 'doubleJump'],
    tuning: { dashSpeed: 400, airJumps: 2, gravity: 900 },
  });
  const after = withAbility(level, 'dash', false);
  expect(after.settings).toEqual({ abilities: ['doubleJump'], tuning: { airJumps: 2, gravity: 900 } });
  expect(refusalOf(after)).toBeUndefined();
});

test('a map with ladders gets the ability, and once it is unticked and saved it stays off', async () => {
  const level = await read('tower.txt', 'P.H\n###');
  expect(level.settings.abilities).toEqual(['ladder']);
  const saved = await read('tower (1).json', writeLevelJson(withAbility(level, 'ladder', false)));
  expect(gameOptionsFor(saved).abilities).toEqual([]);
  expect((await read('old.surefoot.json', writeLevelJson(parseAscii('P.H\n###')))).settings.abilities).toEqual([
    'ladder',
  ]);
});

test('water and wind ask for their abilities, unless a powerup gives them', async () => {
  const zones = ['water', 'wind'].map((tag) => ({ x: 0, y: 0, width: 16, height: 16, tag }));
  const level = { ...blankLevel(), zones };
  const wanted = (it) => warningsOf(new EditedLevel(it)).map(({ ability }) => ability);
  expect(wanted(level)).toEqual(['swim', 'glide']);
  const powerup = { type: 'powerup', x: 0, y: 0, width: 16, height: 16, properties: { ability: 'swim' } };
  expect(wanted({ ...level, entities: [...level.entities, powerup] })).toEqual(['glide']);
  expect((await read('pond.txt', 'P~G\n###')).settings.abilities).toEqual(['swim']);
});

test('a powerup that is placed in the editor gives its ability in the game', () => {
  const blank = blankLevel();
  const powerup = catalog.find(({ label }) => label === 'Powerup').make({ x: 96, y: 208, width: 16, height: 16 }, 16);
  const game = createGame(gameOptionsFor({ ...blank, entities: [powerup] }));
  const dashes = () => {
    game.step({ dash: true });
    return game.player.state === 'dash';
  };
  for (let tick = 0; tick < 10; tick++) game.step({});
  expect(dashes()).toBe(false);
  for (let tick = 0; tick < 60; tick++) game.step({ moveX: 1 });
  expect(dashes()).toBe(true);
});

test('an ability that only another game has is kept, and does not stop the checking of fields', () => {
  const level = withAbility(withSettings({ abilities: ['jetpack'] }), 'dash', true);
  expect([level.settings.abilities, refusalOf(level)]).toEqual([['jetpack', 'dash'], undefined]);
});

test('the fields that can be tuned follow the abilities, with the values of the preset at the level’s scale', () => {
  const usual = (settings) => Object.fromEntries(tunablesOf(withSettings(settings)).map((it) => [it.name, it.usual]));
  expect(usual({})).not.toHaveProperty('dashSpeed');
  expect(usual({ abilities: ['dash'], scale: 32, tuning: { dashSpeed: 1 } })).toMatchObject({
    dashSpeed: 600,
    dashes: 1,
  });
});
