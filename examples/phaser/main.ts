import { checkCollisionSource, createCharacter, createLoop, createWorld, type Point } from '@surefoot/controller';
import Phaser from 'phaser';
import { shapes, tilemapSource } from './tilemap-source.js';

const data = [
  '........................................',
  '........................................',
  '......................111...............',
  '..........111...................11......',
  '..................2003..................',
  '.................200003.....11.......200',
  '.......2003.....20000003............2000',
  '0000000000000000000000000..0000000000000',
  '0000000000000000000000000..0000000000000',
].map((row) => row.split('').map((digit) => (digit === '.' ? -1 : Number(digit))));
const spawn = { x: 40, y: 112 };

/** Stands in for a loaded tileset image. */
function paintTiles(scene: Phaser.Scene): void {
  const pen = scene.make.graphics();
  shapes.forEach(({ pixels }, index) => {
    for (let y = 0; y < 16; y++) {
      for (let x = 0; x < 16; x++) {
        const ink = pixels[y]![x] === '=' ? 0xc98f5a : x === 15 || y === 15 ? 0x448a70 : 0x4f9d7e;
        if (pixels[y]![x] !== '.') pen.fillStyle(ink).fillRect(index * 16 + x, y, 1, 1);
      }
    }
  });
  pen.generateTexture('tiles', shapes.length * 16, 16);
}

function create(this: Phaser.Scene): void {
  paintTiles(this);
  const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  map.createLayer(0, map.addTilesetImage('tiles')!);
  const sprite = this.add.rectangle(spawn.x, spawn.y, 10, 14, 0xffd166).setOrigin(0.5, 1);
  this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(sprite, true);
  const keys = this.input.keyboard!.createCursorKeys();

  const source = tilemapSource(map);
  for (const { message } of checkCollisionSource(source)) console.error(message);
  const world = createWorld(source);
  const hero = createCharacter({ world, position: spawn });
  hero.on('died', () => hero.respawn(spawn));
  let holes: readonly Point[] = [];
  function setHoles(wanted: readonly Point[]): void {
    for (const { x, y } of holes) map.putTileAt(data[y]![x]!, x, y);
    for (const { x, y } of wanted) map.removeTileAt(x, y);
    holes = wanted;
  }
  this.input.keyboard!.on('keydown-X', () => {
    const tile = map.getTileAtWorldXY(hero.position.x, hero.position.y + 1);
    if (tile) setHoles([...holes, { x: tile.x, y: tile.y }]);
  });

  const loop = createLoop({
    step() {
      world.step();
      const moveX = Number(keys.right.isDown) - Number(keys.left.isDown);
      hero.step({ moveX, moveY: Number(keys.down.isDown), jump: keys.space.isDown });
    },
    draw(alpha) {
      const { previous, position } = hero;
      const between = (axis: 'x' | 'y') => Math.round(Phaser.Math.Linear(previous[axis], position[axis], alpha));
      sprite.setPosition(between('x'), between('y'));
      document.querySelector('output')!.value = `${hero.state} at ${hero.body.x}, ${hero.body.y}`;
    },
  });
  this.events.on('update', (time: number) => loop.frame(time));

  if (!location.search.includes('inspect')) return;
  void import('@surefoot/inspector').then(({ mountInspector }) => {
    const overlay = { canvas: this.game.canvas, view: () => this.cameras.main.worldView };
    // The holes are this game's own state, so it hands them over to be rewound with the rest.
    mountInspector(hero, { loop, overlay, save: () => holes, load: setHoles });
  });
}

export const game = new Phaser.Game({
  type: Phaser.CANVAS,
  canvas: document.querySelector('canvas')!,
  width: 320,
  height: 144,
  pixelArt: true,
  backgroundColor: '#232849',
  audio: { noAudio: true },
  scene: { create },
});
