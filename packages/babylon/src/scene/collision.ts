import type { Rect } from '@surefoot/controller';
import { shapesIn } from '@surefoot/controller/tools';
import { Atlas, Batch } from '../pixels/index.js';
import { planeView } from './plane-view.js';
import { drawLast, type SceneBinding } from './stage-of.js';

const colours = { solid: 0x3aa0ff, oneWay: 0xffc93a, hazard: 0xff3a5e, zone: 0x3affa8, body: 0xff5cf0 };
/** In pixels from the character. A camera that looks along the plane sees no end of it. */
const reach = 1024;

/** Draws what characters collide with over the scene, on the play plane. Returns the function that removes it. */
export function showCollision(binding: SceneBinding): () => void {
  const { scene, units, character, subject } = binding;
  const batch = new Batch(new Atlas(scene, 1, 1), 0);
  const white = batch.atlas.placeOf({ width: 1, height: 1, data: new Uint8Array(4).fill(255) });
  const [origin, size] = [units.toMetres({ x: 0, y: 0 }), units.vectorToMetres({ x: 1, y: 1 })];
  batch.mesh.name = 'collision';
  batch.mesh.position.set(origin.x, origin.y, binding.z);
  batch.mesh.scaling.set(size.x, size.y, 1);
  // The last group is drawn over all the others.
  batch.mesh.renderingGroupId = 3;
  const fill = ({ x, y, width, height }: Rect, colour: number): void =>
    batch.add(white, [x, y, width, 0, 0, height], colour, 0.5);

  function draw(): void {
    const { position, world, body } = character;
    const near = { x: position.x - reach, y: position.y - reach, width: 2 * reach, height: 2 * reach };
    const view = planeView(binding, binding.z);
    const area =
      view && Math.max(view.width, view.height) < 2 * reach
        ? { ...view, width: view.width + 1, height: view.height + 1 }
        : near;
    for (const { kind, boxes } of shapesIn(world, area)) for (const box of boxes) fill(box, colours[kind]);
    if ('entitiesIn' in subject) for (const entity of subject.entitiesIn(area)) fill(entity, colours.zone);
    fill(body, colours.body);
    batch.flush();
  }
  return drawLast(binding, draw, () => batch.dispose());
}
