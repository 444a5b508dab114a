import { type Shape, shapeNames, tileShape } from '@surefoot/controller';
import { element } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import { shapeKey } from '../model/shapes.js';
import { decorCharacter, type Layer } from '../model/sheet.js';
import { type Tile, tileOf } from '../tools/brush.js';
import { catalog, surfacesFor } from '../tools/catalog.js';
import type { Workbench } from '../tools/workbench.js';
import { blankCanvas, itemSwatch, maskOf, type Swatches } from '../view/swatches.js';
import { surfaceFields, textField } from './fields.js';
import { inWords } from './level-settings.js';
import { swatchGrid } from './swatch-grid.js';
import { group, iconButton, named, type Part, pressable, rebuilt, section } from './part.js';

/** What the palette asks of the rest of the editor. */
export interface PaletteActions {
  readonly turns: () => Part[];
  addShapes(): void;
  addImages(): void;
}

const decorLabels: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  background: { '#': 'Wall', '/': 'Rising wall', '\\': 'Falling wall', '|': 'Post', T: 'Tall plant', b: 'Low plant' },
  foreground: { '#': 'False ground' },
};

/** A copy that fits a square, enlarged by half steps. */
function thumbnail(picture: HTMLCanvasElement, side: number): HTMLCanvasElement {
  const longest = Math.max(picture.width, picture.height);
  const scale = longest > side ? side / longest : Math.min(2, Math.floor((2 * side) / longest) / 2);
  const context = blankCanvas(Math.max(1, picture.width * scale), Math.max(1, picture.height * scale));
  context.imageSmoothingEnabled = scale < 1;
  context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}

function baseName(shape: Shape): string | undefined {
  return shape.name?.split(':')[0];
}

function labelOf({ name, surface = {} }: Shape, index: number): string {
  return [name ?? `Shape ${index + 1}`, ...Object.entries(surface).map((entry) => entry.join(' '))].join(', ');
}

function lava(size: number): Shape {
  return { name: 'lava', pixels: Array.from({ length: size }, () => '^'.repeat(size)), hazard: { cause: 'lava' } };
}

/** A tile's button is pressed while the brush is that tile, whichever way up. */
function tileButton(bench: Workbench, tile: Tile, label: string, picture: HTMLCanvasElement | string): Part {
  const isInHand = (): boolean => {
    const [held = 0, more] = bench.brush.tiles;
    if (more !== undefined || !bench.usesBrush) return false;
    if (typeof held === 'number' || typeof tile === 'number') {
      return bench.layer.kind === 'art' ? Number(held) >> 3 === Number(tile) >> 3 : held === tile;
    }
    return tile.name === undefined ? held.pixels === tile.pixels : baseName(held) === baseName(tile);
  };
  const face = typeof picture === 'string' ? picture : thumbnail(picture, 32);
  return pressable(
    named(
      button(face, () => bench.chooseTile(tile), 'swatch'),
      label,
    ),
    isInHand,
  );
}

function shapePalette(bench: Workbench, swatches: Swatches, actions: PaletteActions): Part[] {
  const { tileSize } = bench.level.outline;
  const standard = [...shapeNames.map((name) => tileShape(name, tileSize)), lava(tileSize)];
  const names = new Set(standard.map(baseName));
  const own = rebuilt(
    () => [bench.level.outline.shapes],
    () => {
      const others = bench.level.outline.shapes.filter((shape) => !names.has(baseName(shape)));
      const shapes = [...new Map(others.map((shape) => [shapeKey(shape), shape])).values()];
      const buttons = shapes.map((shape, index) =>
        tileButton(
          bench,
          shape,
          labelOf(shape, index),
          (shape.surface && swatches.of('collision', shape)) || maskOf(shape),
        ),
      );
      return shapes.length > 0
        ? group('div', 'editor-slot', element('h3', '', 'This level’s own'), swatchGrid(buttons))
        : undefined;
    },
  );
  return [
    swatchGrid(
      standard.map((shape) =>
        tileButton(bench, shape, inWords(shape.name ?? ''), swatches.of('collision', shape) ?? '?'),
      ),
    ),
    surfaceFields(
      { get: () => bench.surface, set: (surface) => bench.chooseSurface(surface) },
      surfacesFor(bench.unit),
    ),
    own,
    { element: button('Shapes from an image…', actions.addShapes) },
  ];
}

function decorPalette(bench: Workbench, swatches: Swatches): Part[] {
  const { name } = bench.layer;
  const buttons = Object.entries(decorLabels[name] ?? {}).map(([character, label]) => {
    const value = character.charCodeAt(0);
    const picture =
      name === 'foreground'
        ? swatches.of('collision', tileShape('solid', bench.level.outline.tileSize))
        : swatches.of('decor', value);
    return tileButton(bench, value, label, picture ?? character);
  });
  const character = textField('Character', {
    get: () => (bench.brush.tiles.length === 1 ? decorCharacter(Number(bench.brush.tiles[0])) : undefined),
    set: (text = '') =>
      /^[^.\s]$/u.test(text) ? bench.chooseTile(text.codePointAt(0) ?? 0) : 'Give one character, other than a dot.',
  });
  const note =
    name === 'foreground' ? 'False ground looks solid until the player walks into it.' : 'Nothing here collides.';
  return [swatchGrid(buttons), character, { element: element('p', 'editor-note', note) }];
}

function artPalette(bench: Workbench, swatches: Swatches, actions: PaletteActions): Part[] {
  const { images = [], tiles = [] } = bench.level.outline.art ?? {};
  const inSheetOrder = tiles
    .map((tile, index) => ({ ...tile, value: 8 * (index + 1) }))
    .sort((a, b) => a.image - b.image || a.y - b.y || a.x - b.x);
  const buttons = inSheetOrder.map(({ value }) =>
    tileButton(bench, value, `Tile ${value / 8}`, swatches.of('art', value) ?? String(value / 8)),
  );
  const missing = images.filter((_, index) => !swatches.images[index]).map(({ path }) => path);
  const wanted = [
    element('p', 'editor-note', `Missing: ${missing.join(', ')}`),
    button('Add the images…', actions.addImages),
  ];
  return [...(missing.length > 0 ? [group('div', 'editor-slot', ...wanted)] : []), swatchGrid(buttons)];
}

function brushPicture({ brush, layer }: Workbench, swatches: Swatches): HTMLCanvasElement {
  const side = 32 / Math.min(8, Math.max(brush.columns, brush.rows));
  const context = blankCanvas(32, 32);
  for (let row = 0; row < Math.min(8, brush.rows); row++) {
    for (let column = 0; column < Math.min(8, brush.columns); column++) {
      const picture = swatches.of(layer.kind, tileOf(brush, column, row));
      if (picture) context.drawImage(picture, column * side, row * side, side, side);
    }
  }
  return Object.assign(context.canvas, { role: 'img', ariaLabel: `Brush of ${brush.columns} × ${brush.rows}` });
}

/** The tiles of the layer in hand. */
export function tilePalette(bench: Workbench, swatches: Swatches, actions: PaletteActions): Part {
  const look = (): unknown[] => [
    bench.choices.layerIndex,
    bench.level.outline.settings?.properties?.theme,
    swatches.images,
  ];
  const palettes: Record<Layer['kind'], typeof artPalette> = {
    collision: shapePalette,
    decor: decorPalette,
    art: artPalette,
  };
  const brush = rebuilt(
    () => [...look(), bench.brush],
    () => ({ element: element('div', 'editor-brush', brushPicture(bench, swatches)) }),
  );
  const tiles = rebuilt(look, () =>
    group('div', 'editor-slot', ...palettes[bench.layer.kind](bench, swatches, actions)),
  );
  return section('Tiles', group('div', 'editor-row', brush, ...actions.turns()), tiles);
}

export function thingPalette(bench: Workbench): Part {
  const buttons = catalog.map((item) => {
    const control = button(
      thumbnail(itemSwatch(item), 36),
      () => bench.choose({ tool: 'place', item, selection: [] }),
      'swatch',
    );
    return pressable(named(control, item.label), () => bench.choices.tool === 'place' && bench.choices.item === item);
  });
  return section('Things', swatchGrid(buttons));
}

export function layerList(bench: Workbench): Part {
  const rows = bench.level.layers.map(({ kind, name }, index) => {
    const label = kind === 'art' ? name || 'Art' : inWords(name);
    const key = index < 9 && Object.assign(element('kbd', '', String(index + 1)), { ariaHidden: 'true' });
    const eye = iconButton('eye', `Show ${label}`, () => {
      const hiddenLayers = new Set(bench.choices.hiddenLayers);
      if (!hiddenLayers.delete(index)) hiddenLayers.add(index);
      bench.choose({ hiddenLayers });
    });
    return group(
      'div',
      'editor-layer',
      pressable(
        button([element('span', '', label), key], () => bench.chooseLayer(index)),
        () => bench.choices.layerIndex === index,
      ),
      pressable(eye, () => !bench.choices.hiddenLayers.has(index)),
    );
  });
  return section('Layers', group('div', 'editor-layers', ...rows));
}
