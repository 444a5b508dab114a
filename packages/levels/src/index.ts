export type {
  ArtLayer,
  ArtSprite,
  ArtTile,
  Guess,
  LevelDocument,
  LevelSettings,
  LevelSource,
  MapArt,
} from './document.js';
export { parseLevelJson } from './json/read.js';
export { writeLevelJson } from './json/write.js';
export { LevelError, type LevelPlace } from './level-error.js';
export { type AsciiOptions, parseAscii } from './text/parse-ascii.js';
export { gameOptionsFor } from './game-options.js';
export { type RoomCell, type RoomMap, roomMapOf } from './room-map.js';
export { chaser } from './kinds/chaser.js';
export { crate } from './kinds/crate.js';
export { door } from './kinds/door.js';
export { gem } from './kinds/gem.js';
export { key } from './kinds/key.js';
export { plate } from './kinds/plate.js';
export { teleporter } from './kinds/teleporter.js';
export { walker } from './kinds/walker.js';
