import { type CollisionSource, type Shape, tileShape } from '@surefoot/controller';
import type Phaser from 'phaser';

/** The collision of each tile index. */
export const shapes: readonly Shape[] = (['solid', 'plank', 'slope45', 'slope45:x'] as const).map((name) =>
  tileShape(name, 16),
);

/** Answers from the tilemap itself, so nothing is copied and a changed tile counts at once. */
export function tilemapSource(map: Phaser.Tilemaps.Tilemap): CollisionSource {
  const size = map.tileWidth;
  return {
    tileSize: size,
    bounds: { x: 0, y: 0, width: map.widthInPixels, height: map.heightInPixels },
    query({ x, y, width, height }, found) {
      for (let row = Math.floor(y / size); row * size < y + height; row++) {
        for (let column = Math.floor(x / size); column * size < x + width; column++) {
          const shape = shapes[map.getTileAt(column, row)?.index ?? -1];
          if (shape) found.shape(column * size, row * size, shape);
        }
      }
    },
  };
}
