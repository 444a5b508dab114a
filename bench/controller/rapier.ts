import RAPIER from '@dimforge/rapier2d-compat';
import { BODY, type Crowd, startOf, TILE } from './course.js';
import { Pilot, SECONDS, solidRuns } from './pilot.js';

await RAPIER.init();

/** Collision groups in which characters meet the map and not each other, as in Surefoot. */
const MAP = 0x0001_0002;
const HERO = 0x0002_0001;

/** Rapier's kinematic character controller, in metres of one tile, with y down. Joining tiles into runs speeds it up. */
export function rapierCrowd(cells: number[][], count: number, joined: boolean): Crowd {
  const world = new RAPIER.World({ x: 0, y: 0 });
  for (const { x, y, length } of solidRuns(cells, joined)) {
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(length / 2, 0.5)
        .setTranslation(x + length / 2, y + 0.5)
        .setCollisionGroups(MAP),
    );
  }
  const controller = world.createCharacterController(0.01);
  controller.setUp({ x: 0, y: -1 });
  const half = { x: BODY.width / 2 / TILE, y: BODY.height / 2 / TILE };
  const heroes = Array.from({ length: count }, (_, i) => {
    const at = { x: startOf(i).x / TILE, y: startOf(i).y / TILE - half.y - 0.02 };
    const collider = world.createCollider(
      RAPIER.ColliderDesc.cuboid(half.x, half.y).setTranslation(at.x, at.y).setCollisionGroups(HERO),
    );
    return { at, collider, pilot: new Pilot(i) };
  });
  world.step();
  const wish = { x: 0, y: 0 };
  let tick = 0;
  return {
    step() {
      tick++;
      for (const { at, collider, pilot } of heroes) {
        pilot.steer(tick);
        // Pressing into the floor makes this controller stall on some ticks.
        if (pilot.grounded && pilot.vy > 0) pilot.vy = 0;
        wish.x = (pilot.vx * SECONDS) / TILE;
        wish.y = (pilot.vy * SECONDS) / TILE;
        controller.computeColliderMovement(collider, wish, undefined, HERO);
        const moved = controller.computedMovement();
        pilot.grounded = controller.computedGrounded();
        if (Math.abs(moved.x - wish.x) > 1e-3) pilot.vx = 0;
        if (Math.abs(moved.y - wish.y) > 1e-3) pilot.vy = 0;
        at.x += moved.x;
        at.y += moved.y;
        collider.setTranslation(at);
      }
      world.step();
    },
    feet: (index) => ({ x: heroes[index]!.at.x * TILE, y: (heroes[index]!.at.y + half.y) * TILE }),
  };
}
