import { createCharacter, createLoop, createWorld } from '@surefoot/controller';
import { createControls } from '@surefoot/controller/input';
import { parseAscii } from '@surefoot/levels';
import { Painter } from '../painter.js';
import { glide } from './glide.js';

const level = parseAscii(`${'....................\n'.repeat(4)}..P.................
####................
####............####
####^^^^^^^^^^^^####
####################`);
const world = createWorld(level);
const hero = createCharacter({ world, position: level.spawn, abilities: [glide], tuning: { glideFallSpeed: 35 } });
const controls = createControls();
const painter = new Painter(document.querySelector('canvas')!, world);
hero.on('died', () => hero.respawn(level.spawn));

function step(): void {
  world.step();
  hero.step(controls.read());
}
function draw(): void {
  const { x, y } = hero.body;
  painter.drawWorld();
  painter.drawCharacter(hero, '#ffd166');
  if (hero.state === 'glide') painter.fill('#9cdcff', { x: x - 6, y: y - 4, width: 22, height: 2 });
  document.querySelector('output')!.value = `${hero.state} at ${x}, ${y}`;
}
const loop = createLoop({ step, draw });
requestAnimationFrame(function frame(time) {
  loop.frame(time);
  requestAnimationFrame(frame);
});
