import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { PlatformOptions, Point } from '@surefoot/controller';
import type Phaser from 'phaser';
import { BODY, type Crowd, startOf, TILE } from './course.js';
import { Pilot } from './pilot.js';

const require = createRequire(import.meta.url);
const sourcePath = (name: string): string => join(dirname(require.resolve('phaser/package.json')), 'src', `${name}.js`);
const load = <T>(name: string): T => require(sourcePath(name)) as T;

// Phaser probes the browser as it loads. Arcade physics needs none of the answers.
require.cache[sourcePath('device/index')] = {
  exports: { os: {}, browser: {}, features: {} },
  loaded: true,
} as NodeJS.Module;

const World = load<typeof Phaser.Physics.Arcade.World>('physics/arcade/World');
const Body = load<new (world: Phaser.Physics.Arcade.World) => Phaser.Physics.Arcade.Body>('physics/arcade/Body');
const parse = load<typeof Phaser.Tilemaps.Parsers.Parse2DArray>('tilemaps/parsers/Parse2DArray');
const setCollision = load<typeof Phaser.Tilemaps.Components.SetCollision>('tilemaps/components/SetCollision');
const tileToWorld = load<(x: number, y: number, point: unknown, camera: unknown, layer: unknown) => unknown>(
  'tilemaps/components/TileToWorldXY',
);

interface Extras {
  readonly lifts?: readonly PlatformOptions[];
  /** The characters collide with each other. */
  readonly solid?: boolean;
  readonly start?: (index: number) => Point;
}

type Arcade = Phaser.Physics.Arcade.Body;

/** Phaser's own world, bodies and tile code. Only the scene and the layer's game object, which draw, are stand-ins. */
export function phaserCrowd(cells: number[][], count: number, extras: Extras = {}): Crowd {
  const { lifts = [], solid = false, start = startOf } = extras;
  const scene = { sys: { scale: { width: 0, height: 0 } }, cameras: { main: { scrollX: 0, scrollY: 0 } } };
  const world = new World(scene as unknown as Phaser.Scene, { useTree: solid });
  const [data] = parse('course', cells, TILE, TILE, false).layers as Phaser.Tilemaps.LayerData[];
  const layer = {
    isTilemap: true,
    layer: data,
    scene,
    x: 0,
    y: 0,
    scaleX: 1,
    scaleY: 1,
    scrollFactorX: 1,
    scrollFactorY: 1,
    collisionCategory: 1,
    collisionMask: 1,
    tilemap: { _convert: { WorldToTileXY: load('tilemaps/components/WorldToTileXY') } },
    tileToWorldXY: (x: number, y: number) => tileToWorld(x, y, undefined, undefined, data),
  } as unknown as Phaser.Tilemaps.TilemapLayer;
  data!.tilemapLayer = layer;
  // Arcade physics has no slopes, so they are blocks to it.
  setCollision([1, 2, 3], true, true, data!);
  const heroes = Array.from({ length: count }, (_, i) => {
    const body = new Body(world).setSize(BODY.width, BODY.height, false);
    body.position.set(start(i).x - BODY.width / 2, start(i).y - BODY.height);
    world.add(body);
    return { body, pilot: new Pilot(i) };
  });
  const movers = lifts.map(({ x, y, width, height, path }) => {
    const body = new Body(world).setSize(width, height, false).setImmovable();
    body.position.set(x, y);
    body.velocity.set(path![0]!.x - x, path![0]!.y - y).setLength(60);
    Object.assign(body.checkCollision, { left: false, right: false, down: false });
    world.add(body);
    return { body, from: x, to: path![0]!.x };
  });
  let tick = 0;
  return {
    step() {
      tick++;
      for (const { body, pilot } of heroes) {
        pilot.vx = body.velocity.x;
        pilot.vy = body.velocity.y;
        pilot.grounded = body.blocked.down || body.touching.down;
        pilot.steer(tick);
        body.velocity.set(pilot.vx, pilot.vy);
      }
      for (const { body, from, to } of movers)
        if (body.velocity.x > 0 ? body.x > to : body.x < from) body.velocity.negate();
      world.update(0, 1000 / 60 + 1e-9);
      for (const { body } of heroes)
        world.collideSpriteVsTilemapLayer(body as unknown as Phaser.GameObjects.GameObject, layer);
      for (const { body } of heroes) {
        // Only the lifts nearby, which costs Phaser less than a collider of its own would.
        for (const lift of movers) if (Math.abs(lift.from - body.x) < 100) world.separate(body, lift.body);
        if (!solid) continue;
        const near = world.tree.search({ minX: body.left, minY: body.top, maxX: body.right, maxY: body.bottom });
        for (const other of near as Arcade[]) if (other !== body) world.separate(body, other);
      }
      world.postUpdate();
    },
    feet: (index) => ({ x: heroes[index]!.body.x + BODY.width / 2, y: heroes[index]!.body.y + BODY.height }),
  };
}
