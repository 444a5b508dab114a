import { createCharacter, createLoop, createWorld } from '@surefoot/controller';
import { createControls } from '@surefoot/controller/input';
import { parseAscii } from '@surefoot/levels';

const level = parseAscii(`
....................
....................
....................
....................
.......====......###
.................###
.P........../#\\..###
######..############`);
const world = createWorld(level);
const hero = createCharacter({ world, position: level.spawn });
const controls = createControls();
hero.on('died', () => hero.respawn(level.spawn));

const pen = document.querySelector('canvas')!.getContext('2d')!;
const inks: Record<string, string> = { '#': '#4f9d7e', '=': '#c98f5a' };
for (let y = 0; y < 128; y++) {
  for (let x = 0; x < 320; x++) fill(inks[world.shapeAt(x / 16, y / 16)?.pixels[y % 16]?.[x % 16] ?? '.'], x, y, 1, 1);
}
const terrain = pen.getImageData(0, 0, 320, 128);

function fill(ink: string | undefined, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = ink ?? 'transparent';
  pen.fillRect(x, y, width, height);
}
function step(): void {
  world.step();
  hero.step(controls.read());
}
function draw(): void {
  pen.putImageData(terrain, 0, 0);
  fill('#ffd166', hero.body.x, hero.body.y, hero.body.width, hero.body.height);
  document.querySelector('output')!.value = `${hero.state} at ${hero.body.x}, ${hero.body.y}`;
}
const loop = createLoop({ step, draw });
if (location.search.includes('inspect')) {
  const { mountInspector } = await import('@surefoot/inspector');
  mountInspector(hero, { loop, overlay: { canvas: pen.canvas } });
}
requestAnimationFrame(function frame(time) {
  loop.frame(time);
  requestAnimationFrame(frame);
});
