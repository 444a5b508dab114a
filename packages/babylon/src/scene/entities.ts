import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Point } from '@surefoot/controller';
import type { Game, GameEntity } from '@surefoot/controller/game';
import { between, isSpent, refuse } from '@surefoot/controller/stage';
import { moveNode } from './pose.js';
import type { SceneBinding } from './stage-of.js';

interface Shown {
  readonly node: TransformNode;
  /** From the entity's corner to the node's origin, in metres. */
  readonly offset: Point;
  /** It was made for the entity, and goes with it. */
  readonly made: boolean;
  corner: Point;
}

/** The node that `levelFromMeshes` made an entity of. Names may repeat, so it is the nearest of that name. */
function nodeNamed({ scene, units }: SceneBinding, entity: GameEntity): TransformNode | undefined {
  const { x, y } = units.boxToMetres(entity);
  const distance = (node: TransformNode): number => {
    const place = node.computeWorldMatrix(true).getTranslation();
    return Math.hypot(place.x - x, place.y - y);
  };
  return [...scene.transformNodes, ...scene.meshes]
    .filter(({ name }) => name === entity.name)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Shows a game's entities: their nodes follow crates and enemies, and a collected coin's is switched off. An entity's
 * node is the one with its name. For others `make` may give a new node, whose origin goes on the entity's middle.
 * Returns the function that ends it.
 */
export function bindEntities(
  binding: SceneBinding<Game>,
  make?: (entity: GameEntity) => TransformNode | undefined,
): () => void {
  const { subject: game, units } = binding;
  if (!('entities' in game)) refuse('binding.subject', game, 'a game, since a character has no entities');
  const shown = new Map<string, Shown | undefined>();

  function start(entity: GameEntity): Shown | undefined {
    const named = nodeNamed(binding, entity);
    const node = named ?? make?.(entity);
    if (!node) return undefined;
    const origin = named ? node.getAbsolutePosition() : units.boxToMetres(entity);
    const corner = units.toMetres(entity);
    if (!named) moveNode(node, origin);
    return { node, corner, made: !named, offset: { x: origin.x - corner.x, y: origin.y - corner.y } };
  }

  function draw(alpha: number): void {
    const gone = new Set(shown.keys());
    for (const entity of game.entities) {
      if (!gone.delete(entity.id)) shown.set(entity.id, start(entity));
      const each = shown.get(entity.id);
      if (!each || each.node.isDisposed()) continue;
      each.node.setEnabled(!isSpent(entity));
      const corner = units.toMetres(between(entity.previous, entity, alpha));
      // What stands still is the host's to move, as when a coin bobs.
      if (corner.x === each.corner.x && corner.y === each.corner.y) continue;
      each.corner = corner;
      moveNode(each.node, { x: corner.x + each.offset.x, y: corner.y + each.offset.y });
    }
    for (const id of gone) {
      const each = shown.get(id);
      if (each && !each.made) each.node.setEnabled(false);
      else if (shown.delete(id)) each?.node.dispose();
    }
  }

  draw(1);
  return binding.attach({ draw });
}
