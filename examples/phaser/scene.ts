// Plain Phaser: nothing in this file knows of Surefoot.
import Phaser from 'phaser';
import { paintTextures } from './textures.js';

/** The tiles are turf, earth, a plank and two slopes. */
const data = [
  '........................................',
  '........................................',
  '......................222...............',
  '..........222...................22......',
  '..................3004..................',
  '.................311114.....22.......300',
  '.......3004.....31111114............3111',
  '0000000111100000111111110..0000000001111',
  '1111111111111111111111111..1111111111111',
].map((row) => row.split('').map((digit) => (digit === '.' ? -1 : Number(digit))));

const frames = { idle: [0, 0, 0, 1], run: [2, 3, 4, 5], jump: [6], fall: [7], land: [1] };
const spawn = { x: 40, y: 112 };

function build(scene: Phaser.Scene) {
  paintTextures(scene.textures);
  for (const [key, cells] of Object.entries(frames)) {
    const [frameRate, repeat] = [key === 'idle' ? 3 : 12, cells.length > 1 ? -1 : 0];
    scene.anims.create({ key, frames: scene.anims.generateFrameNumbers('hero', { frames: cells }), frameRate, repeat });
  }
  scene.add.image(0, 144, 'hills').setOrigin(0, 1).setScrollFactor(0.3);
  const map = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  const layer = map.createLayer(0, map.addTilesetImage('tiles')!);
  layer.setCollision([0, 1]);
  for (const tile of layer.filterTiles(({ index }: Phaser.Tilemaps.Tile) => index === 2))
    tile.setCollision(false, false, true, false);

  const lift = scene.add.image(80, 90, 'lift');
  scene.tweens.add({ targets: lift, y: 40, duration: 1800, ease: 'Sine.inOut', yoyo: true, repeat: -1 });
  const sprite = scene.add.sprite(spawn.x, spawn.y, 'hero');
  scene.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels).startFollow(sprite, true);
  return { layer, sprite, lift, spawn };
}

/** Starts Phaser, and hands over the scene's parts each time that it has been created. */
export function startGame(created: (parts: ReturnType<typeof build>) => void): Phaser.Game {
  return new Phaser.Game({
    type: Phaser.CANVAS,
    canvas: document.querySelector('canvas')!,
    width: 320,
    height: 144,
    pixelArt: true,
    backgroundColor: '#232849',
    audio: { noAudio: true },
    scene: {
      create(this: Phaser.Scene) {
        created(build(this));
      },
    },
  });
}
