export type { AnimationTable } from '@surefoot/controller/animation';
export type { DrivenPlatform } from '@surefoot/controller/stage';
export { bindSprite, type Drawable, type SpriteBindingOptions } from './bind-sprite.js';
export { openInspector } from './inspector.js';
export { bindPlatform, platformFromObject } from './platforms.js';
export type { SceneBinding } from './stage-of.js';
export { type TileLayer, type TilemapSourceOptions, tilemapSource } from './tilemap-source.js';
