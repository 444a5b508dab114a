import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGame } from '@surefoot/controller/game';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { gameOptionsFor, parseAscii, writeLevelJson } from '../../index.js';
import { run } from '../run.js';

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'surefoot-world-'));
});
afterAll(() => rm(folder, { recursive: true }));

async function surefoot(...args) {
  const out = [];
  const status = await run(args, { log: (line) => out.push(line), error: () => {} });
  return { status, out: out.join('\n') };
}

const legend =
  '[legend]\nk = entity key\nD = entity door\nJ = entity powerup ability=doubleJump\nc = entity chaser\nb = entity crate\n';
/** Rooms of 6 × 7 cells in a row, each given by its lowest rows. */
const roomsOf = (maps) =>
  Object.entries(maps).map(([name, rows], i) => {
    const map = ['######', ...Array(5 - rows.length).fill('......'), ...rows, '######'].join('\n');
    return parseAscii(`name: ${name}\nplace: ${6 * i},0\n${legend}[map]\n${map}`);
  });

async function worldFile(maps) {
  await writeFile(join(folder, 'caves.surefoot.json'), writeLevelJson(roomsOf(maps)));
  return join(folder, 'caves.surefoot.json');
}

const ledge = ['k.....', '##....', '##....', '##....', '##....'];
const gate = ['...#..', '...#..', '...#..', '...#..', 'J..D.G'];

test('--world proves a way through rooms that sleep, and gives the order of what it needs', async () => {
  const path = await worldFile({ Tower: ledge, Hall: ['..P...'], Bridge: ['......'], Yard: ['......'], Gate: gate });
  const replays = join(folder, 'replays');
  const { status, out } = await surefoot(
    'check',
    path,
    '--world',
    '--replays',
    replays,
    '--picture',
    join(folder, 'w.png'),
  );
  expect(status).toBe(0);
  expect(out).toMatch(/goal-4 +5,5 of Gate +reached/);
  expect(out).toContain('Hall > Bridge > Yard > Gate > Yard > Bridge > Hall > Tower > Hall');
  expect(out).toMatch(
    /in this order:\n +1\. doubleJump \(powerup-2\), at cell 0,5 of Gate\n +2\. key-1, at cell 0,1 of Tower\n(?! +3)/,
  );
  expect((await surefoot('replay', join(replays, 'caves.goal-4.replay.json'))).status).toBe(0);
});

test('--world names the last room reached, and an ability that would open the way', async () => {
  const cliff = ['....G.', '...###', '...###', '...###', '...###'];
  const path = await worldFile({ Hall: ['..P...'], Cliff: cliff });
  const { status, out } = await surefoot('check', path, '--world', '--budget', '400k');
  expect(status).toBe(1);
  expect(out).toContain('The last room reached: Cliff');
  expect(out).toContain('The ability doubleJump would open the way to goal-1.');
  expect(out).not.toMatch(/ability (swim|shoot|crouch)/);
});

test('--world lists a crate that is only stood on', async () => {
  const step = ['....G.', '....##', '....##', '....##', '...b##'];
  const { out } = await surefoot('check', await worldFile({ Hall: ['..P...'], Store: step }), '--world');
  expect(out).toMatch(/in this order:\n +1\. crate-2, at cell 3,5 of Store/);
});

test('a crate in a corner is a trap, unless the player can leave its room and come back', async () => {
  const check = async (side) => {
    const rows = [`${side}............G`, ...Array(3).fill(`${side}............#`), '#..b.P.......#', '#'.repeat(14)];
    const store = parseAscii(`name: Store\nplace: 6,1\n${legend}[map]\n${rows.join('\n')}`);
    const path = join(folder, 'store.surefoot.json');
    await writeFile(path, writeLevelJson([...roomsOf({ Hall: ['......'] }), store]));
    return surefoot('check', path, '--world', '--traps');
  };
  const [open, shut] = [await check('.'), await check('#')];
  expect([open.status, shut.status]).toEqual([0, 1]);
  expect(shut.out).toMatch(/Trap 1: .*, with crate-2 at cell 1,4 of Store\./);
});

test('--traps finds a key that is spent in another room, and names the door', async () => {
  const vault = ['.#....', '.#....', '.#....', '.#....', '.D....'];
  const path = await worldFile({ Vault: vault, Hall: ['.k.P..'], Gate: [...gate.slice(0, -1), '...D.G'] });
  const { status, out } = await surefoot('check', path, '--world', '--traps');
  expect(status).toBe(1);
  expect(out).toMatch(/Trap 1: .*door-1 open at cell 1,5 of Vault.* kept to the rooms Vault, Hall, Gate\./);
});

test('--traps fails if the budget ends before the search does', async () => {
  const path = await worldFile({ Hall: ['..P...'], Yard: ['..b...'], Gate: ['.....G'] });
  const { status, out } = await surefoot('check', path, '--world', '--traps', '--budget', '60k');
  expect([status, out]).toEqual([1, expect.stringMatching(/Reached 1 of 1[^]*did not finish/)]);
});

test('a chaser finds its way in a room of a world', () => {
  const rooms = roomsOf({ Hall: ['......'], Den: ['c.#..P'] });
  const game = createGame({ ...gameOptionsFor(rooms), runtime: 'compiled' });
  for (let tick = 0; tick < 300 && game.deaths === 0; tick++) game.step();
  expect(game.deaths).toBe(1);
});
