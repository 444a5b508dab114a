export { Atlas, type Pixels } from './atlas.js';
export { Batch, type Quad } from './batch.js';
export { decodeImage } from './images.js';
export { MapBatches, type MapOrder } from './map-batches.js';
export { MapLinks } from './map-links.js';
export { MapPainter, parseColor, type SpritePlace, type SpritePlacer } from './map-painter.js';
export { Shelves } from './shelves.js';
export { overlap, type PixelView, screenX, screenY, widened } from './view.js';
