import {
  createCharacter,
  createLoop,
  createUnits,
  createWorld,
  jumpFromHeight,
  levelFromShapes,
  type Point,
  scaleTuning,
} from '@surefoot/controller';
import { createControls } from '@surefoot/controller/input';
import { addBlock, addHero, camera, engine, scene } from './scenery.js';

// The game's own data: metres, y up, boxes by their centre.
const blocks = [
  { x: 0, y: -4, width: 12, height: 8 },
  { x: -5, y: 1.5, width: 2, height: 3 },
  { x: 4.5, y: 0.5, width: 3, height: 1 },
  { x: 19, y: -3, width: 6, height: 8 },
  { x: 26, y: -2, width: 4, height: 9 },
];
const ferry = { x: 8, y: 0.75, width: 3, height: 0.5 };
const body = { width: 0.75, height: 1.5 };
const feel = { ...body, runSpeed: 7, maxFallSpeed: 22, ...jumpFromHeight({ height: 2.5, timeToApex: 0.38 }) };

const units = createUnits({ pixelsPerMetre: 32 });
const spawn = units.toPixels({ x: 0, y: 0 });
const world = createWorld(
  levelFromShapes(
    blocks.map((block) => ({ rect: units.boxToPixels(block) })),
    { spawn },
  ),
);
const platform = world.addPlatform({
  ...units.boxToPixels(ferry),
  path: [units.boxToPixels({ ...ferry, x: 14 })],
  speed: 80,
});
// What `feel` leaves out comes from the default tuning, with a tile taken as a metre.
const tuning = { ...scaleTuning({}, { from: 16, to: 32 }), ...units.tuningToPixels(feel) };
const hero = createCharacter({ world, position: spawn, tuning });
const controls = createControls();
hero.on('died', () => hero.respawn(spawn));

for (const block of blocks) addBlock(block, '#4f9d7e');
const ferryMesh = addBlock(ferry, '#c98f5a');
const heroMesh = addHero(body.width, body.height);

const between = (a: Point, b: Point, alpha: number): Point =>
  units.toMetres({ x: a.x + (b.x - a.x) * alpha, y: a.y + (b.y - a.y) * alpha });

const loop = createLoop({
  step() {
    world.step();
    hero.step(controls.read());
  },
  draw(alpha) {
    const feet = between(hero.previous, hero.position, alpha);
    heroMesh.position.set(feet.x, feet.y + body.height / 2, 0);
    heroMesh.rotation.z = -0.02 * units.vectorToMetres(hero.velocity).x;
    ferryMesh.position.x = between(platform.previous, platform, alpha).x + ferry.width / 2;
    camera.position.x = feet.x + 2;
    scene.render();
    document.querySelector('output')!.value = `${hero.state} at ${feet.x.toFixed(2)}, ${feet.y.toFixed(2)} m`;
  },
});
requestAnimationFrame(function frame(time) {
  engine.beginFrame();
  loop.frame(time);
  engine.endFrame();
  requestAnimationFrame(frame);
});
