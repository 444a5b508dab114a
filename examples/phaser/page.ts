import type { Point } from '@surefoot/controller';
import type { SceneBinding, TileLayer } from '@surefoot/phaser';

type Holes = readonly (Point & { index: number })[];

/** Digging, and the line under the canvas. The holes are this game's own state, for the inspector to rewind. */
export function showPage(player: SceneBinding, layer: TileLayer): { save(): Holes; load(holes: Holes): void } {
  const { scene, character: hero } = player;
  let holes: Holes = [];
  function load(wanted: Holes): void {
    for (const { x, y, index } of holes) layer.putTileAt(index, x, y);
    for (const { x, y } of wanted) layer.removeTileAt(x, y);
    holes = wanted;
  }
  scene.input.keyboard!.on('keydown-X', () => {
    const tile = layer.getTileAtWorldXY(hero.position.x, hero.position.y + 1);
    if (tile && tile.index < 2) load([...holes, { x: tile.x, y: tile.y, index: tile.index }]);
  });
  player.attach({
    draw: () => void (document.querySelector('output')!.value = `${hero.state} at ${hero.body.x}, ${hero.body.y}`),
  });
  return { save: () => holes, load };
}
