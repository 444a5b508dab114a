/**
 * `npm run record:replays`: records the committed replays again, after a deliberate change to the simulation.
 * It also writes a fixture for any format version that has none. Fixtures that exist are never rewritten.
 */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { record } from '@surefoot/controller';
import { millGame, millInput } from './mill.js';
import { runs, yardGame } from './runs.js';
import { recordSpire, spirePath } from './sunken-spire.js';

function write(path: string, data: unknown): void {
  const file = new URL(path, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(data)}\n`);
  console.log(`Wrote tests/replays/${path}`);
}

for (const [name, run] of Object.entries(runs)) write(`fixtures/recorded/${name}.replay.json`, run());
write(spirePath, recordSpire());

const game = yardGame();
const recorder = record(game);
game.world.setTile(0, 7, null);
game.world.setTile(0, 0, { pixels: Array(16).fill('####............') });
game.world.platforms[1].remove();
game.world.addPlatform({ x: 0, y: 32, width: 16, height: 4, path: [{ x: 90, y: 32 }] });
for (let tick = 0; tick < 80; tick++) game.step({ moveX: 1, jump: tick > 74 });
const replay = recorder.stop();

// What version 2 added: progress, gravity and a paused platform.
game.setData({ hearts: 2 });
game.player.disable('dash');
game.player.setModifier('boots', { jumpSpeed: 380 });
game.player.setGravityDirection('up');
game.world.platforms.at(-1).pause();
game.step();

const mill = millGame();
for (let tick = 0; tick < 260; tick++) mill.step(millInput(tick));

const samples = {
  world: game.world.snapshot(),
  character: game.player.snapshot(),
  game: game.snapshot(),
  'game-of-rooms': mill.snapshot(),
  replay,
};
for (const [name, data] of Object.entries(samples)) {
  const path = `fixtures/${name}-v${data.version}.json`;
  if (!existsSync(new URL(path, import.meta.url))) write(path, data);
}
