import { createCharacter, createWorld } from '@surefoot/controller';
import { bindPlatform, bindSprite, platformFromObject, tilemapSource } from '@surefoot/phaser';
import Phaser from 'phaser';

/** One entry for each start of the scene. */
export const runs = [];

function create(this: Phaser.Scene): void {
  if (runs.length === 0) {
    const sheet = this.textures.createCanvas('sheet', 64, 16);
    for (let frame = 0; frame < 4; frame++) sheet.add(frame, 0, 16 * frame, 0, 16, 16);
    const frames = (...cells: number[]) => this.anims.generateFrameNumbers('sheet', { frames: cells });
    this.anims.create({ key: 'idle', frames: frames(0), repeat: -1 });
    this.anims.create({ key: 'run', frames: frames(1, 2), frameRate: 10, repeat: -1 });
    this.anims.create({ key: 'air', frames: frames(2, 3), frameRate: 20 });
  }
  const data = Array.from({ length: 8 }, (_, row) => Array(80).fill(row === 7 ? 0 : -1));
  const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
  const layer = map.createLayer(0, map.addTilesetImage('sheet'), 0, -12).setCollision(0);
  // These mark the arrows and Space as handled.
  this.input.keyboard.createCursorKeys();
  const hero = createCharacter({ world: createWorld(tilemapSource(layer)), position: { x: 40, y: 100 } });
  const sprite = this.add.sprite(0, 0, 'sheet').setScale(2);
  const completed = [];
  sprite.on('animationcomplete', ({ key }) => completed.push(key));
  const player = bindSprite(sprite, hero, { animations: { states: { idle: 'idle', run: 'run', airborne: 'air' } } });
  const lift = this.add.rectangle(600, 60, 40, 8);
  platformFromObject(lift, player);
  const { world } = hero;
  const bar = this.add.rectangle(0, 0, 60, 8).setOrigin(0);
  bindPlatform(bar, player, world.addPlatform({ x: 800, y: 20, width: 60, height: 8, angle: 20, spin: 8 }));
  const slab = this.add.rectangle(0, 0, 30, 8);
  bindPlatform(slab, player, world.addPlatform({ x: 900, y: 40, width: 30, height: 8, crumble: 0.1, returnAfter: 1 }));
  const crate = createCharacter({ world, position: { x: 1030, y: 100 }, pushable: true });
  const box = this.add.sprite(0, 0, 'sheet');
  bindSprite(box, crate, { input: () => ({}), facing: 'none' });
  runs.push({ scene: this, hero, sprite, lift, completed, bar, slab, crate, box });
}

const canvas = document.querySelector('canvas');
export const game = new Phaser.Game({ type: Phaser.CANVAS, canvas, audio: { noAudio: true }, scene: { create } });
