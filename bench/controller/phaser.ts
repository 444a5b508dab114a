import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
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

/** Phaser's own world, bodies and tile code. Only the scene and the layer's game object, which draw, are stand-ins. */
export function phaserCrowd(cells: number[][], count: number): Crowd {
  const scene = { sys: { scale: { width: 0, height: 0 } }, cameras: { main: { scrollX: 0, scrollY: 0 } } };
  const world = new World(scene as unknown as Phaser.Scene, { useTree: false });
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
  setCollision([1], true, true, data!);
  const heroes = Array.from({ length: count }, (_, i) => {
    const body = new Body(world).setSize(BODY.width, BODY.height, false);
    body.position.set(startOf(i).x - BODY.width / 2, startOf(i).y - BODY.height);
    world.add(body);
    return { body, pilot: new Pilot(i) };
  });
  let tick = 0;
  return {
    step() {
      tick++;
      for (const { body, pilot } of heroes) {
        pilot.vx = body.velocity.x;
        pilot.vy = body.velocity.y;
        pilot.grounded = body.blocked.down;
        pilot.steer(tick);
        body.velocity.set(pilot.vx, pilot.vy);
      }
      world.update(0, 1000 / 60 + 1e-9);
      for (const { body } of heroes)
        world.collideSpriteVsTilemapLayer(body as unknown as Phaser.GameObjects.GameObject, layer);
      world.postUpdate();
    },
    feet: (index) => ({ x: heroes[index]!.body.x + BODY.width / 2, y: heroes[index]!.body.y + BODY.height }),
  };
}
