/** Surefoot beside Babylon's own `PhysicsCharacterController` on Havok: the time of a tick, and the download. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
import { CharacterSupportedState, PhysicsCharacterController } from '@babylonjs/core/Physics/v2/characterController.js';
import { PhysicsMotionType } from '@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js';
import { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
import { PhysicsBody } from '@babylonjs/core/Physics/v2/physicsBody.js';
import { PhysicsShapeBox } from '@babylonjs/core/Physics/v2/physicsShape.js';
import { Scene } from '@babylonjs/core/scene.js';
import HavokPhysics from '@babylonjs/havok';
import { build, type Rolldown } from 'vite';
import { BODY, type Crowd, checkCrowd, courseCells, courseLevel, startOf, TILE } from './controller/course.js';
import { type Job, processTime, race } from './controller/measure.js';
import { Pilot, SECONDS, solidRuns } from './controller/pilot.js';
import { surefootCrowd } from './controller/surefoot.js';

const wasm = readFileSync(createRequire(import.meta.url).resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm'));
const cells = courseCells();

/** Collision groups in which characters meet the map and not each other, as in Surefoot. */
const [MAP, HERO] = [1, 2];

/** Capsules on the course, in metres of one tile, with y up. Tiles are joined into runs, which suits Havok best. */
async function havokCrowd(count: number): Promise<Crowd> {
  const scene = new Scene(new NullEngine());
  const havok = await HavokPhysics({ wasmBinary: new Uint8Array(wasm).buffer });
  scene.enablePhysics(Vector3.Zero(), new HavokPlugin(false, havok));
  for (const { x, y, length } of solidRuns(cells, true)) {
    const node = new TransformNode('ground', scene);
    node.position.set(x + length / 2, -y - 0.5, 0);
    const shape = new PhysicsShapeBox(Vector3.Zero(), Quaternion.Identity(), new Vector3(length, 1, 8), scene);
    shape.filterMembershipMask = MAP;
    new PhysicsBody(node, PhysicsMotionType.STATIC, false, scene).shape = shape;
  }
  const [capsuleHeight, capsuleRadius] = [BODY.height / TILE, BODY.width / 2 / TILE];
  const heroes = Array.from({ length: count }, (_, i) => {
    const start = new Vector3(startOf(i).x / TILE, -startOf(i).y / TILE + capsuleHeight / 2 + 0.1, 0);
    const controller = new PhysicsCharacterController(start, { capsuleHeight, capsuleRadius }, scene);
    Object.assign(controller.shape, { filterMembershipMask: HERO, filterCollideMask: MAP });
    return { controller, pilot: new Pilot(i) };
  });
  // The physics world steps once, to take in its bodies. Not stepping it on each tick is in Havok's favour.
  scene.getPhysicsEngine()!._step(SECONDS);
  const [down, velocity] = [Vector3.Down(), Vector3.Zero()];
  const support = heroes[0]!.controller.checkSupport(SECONDS, down);
  let tick = 0;
  return {
    step() {
      tick++;
      for (const { controller, pilot } of heroes) {
        controller.checkSupportToRef(SECONDS, down, support);
        pilot.grounded = support.supportedState === CharacterSupportedState.SUPPORTED;
        pilot.steer(tick);
        controller.setVelocity(velocity.set(pilot.vx / TILE, -pilot.vy / TILE, 0));
        controller.integrate(SECONDS, support, Vector3.ZeroReadOnly as Vector3);
        pilot.vx = controller.getVelocity().x * TILE;
        pilot.vy = -controller.getVelocity().y * TILE;
      }
    },
    feet(index) {
      const { x, y } = heroes[index]!.controller.getPosition();
      return { x: x * TILE, y: (capsuleHeight / 2 - y) * TILE };
    },
  };
}

const engine = `
  export { Engine } from '@babylonjs/core/Engines/engine.js';
  export { Scene } from '@babylonjs/core/scene.js';
  export { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
  export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';`;
const programs = {
  surefoot: `
    export { bindCharacter, levelFromMeshes } from '@surefoot/babylon';
    export { createCharacter, createUnits, createWorld } from '@surefoot/controller';`,
  havok: `
    import '@babylonjs/core/Physics/joinedPhysicsEngineComponent.js';
    export { PhysicsCharacterController } from '@babylonjs/core/Physics/v2/characterController.js';
    export { PhysicsAggregate } from '@babylonjs/core/Physics/v2/physicsAggregate.js';
    export { HavokPlugin } from '@babylonjs/core/Physics/v2/Plugins/havokPlugin.js';
    export { default } from '@babylonjs/havok';`,
};

/** Gzipped kB of the script that loads at the start, and of any WebAssembly that it fetches. */
async function download(code: string): Promise<number> {
  const input = fileURLToPath(new URL('program.js', import.meta.url));
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      { name: 'program', resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? code : null) },
    ],
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  })) as Rolldown.RolldownOutput;
  const loaded = new Set(
    output.filter((file) => (file.type === 'chunk' ? file.isEntry : file.fileName.endsWith('.wasm'))),
  );
  for (const file of loaded) {
    for (const other of output) if (file.type === 'chunk' && file.imports.includes(other.fileName)) loaded.add(other);
  }
  return (
    gzipSync(Buffer.concat([...loaded].map((file) => Buffer.from(file.type === 'chunk' ? file.code : file.source))))
      .length / 1000
  );
}

const figure = (value: number): number => Number(value.toPrecision(3));
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);

const rows: Record<string, object> = {};
for (const count of [1, 100]) {
  const job = (name: string, crowd: Crowd): Job => {
    checkCrowd(name, crowd, count, cells);
    return { run: () => crowd.step(), units: count };
  };
  const { compiled, actor, havok } = race(
    {
      compiled: job('compiled', surefootCrowd(courseLevel(cells), count, 'compiled')),
      actor: job('actor', surefootCrowd(courseLevel(cells), count, 'actor')),
      havok: job('Havok', await havokCrowd(count)),
    },
    processTime,
  );
  const row = { compiled, actor, havok, 'havok / compiled': havok / compiled, 'havok / actor': havok / actor };
  rows[`crowd of ${count}`] = Object.fromEntries(Object.entries(row).map(([name, value]) => [name, figure(value)]));
}
console.log('\nOne character-tick, µs of CPU time');
console.table(rows);

const bare = await download(engine);
console.log(`\nGzipped kB added to a bare Babylon.js scene of ${figure(bare)} kB`);
console.table({
  surefoot: figure((await download(engine + programs.surefoot)) - bare),
  havok: figure((await download(engine + programs.havok)) - bare),
});
