import * as v from 'valibot';
import { coordinate, whole } from '../files.js';

const maybe = v.nullish;
const text = maybe(v.string());
const id = whole(-1, Number.MAX_SAFE_INTEGER);
const pair = v.tuple([coordinate, coordinate]);
const quad = v.tuple([coordinate, coordinate, coordinate, coordinate]);
const listOf = <Item extends v.GenericSchema>(item: Item) => maybe(v.array(item), []);
const fieldInstances = listOf(v.object({ __identifier: v.string(), __type: text, __value: maybe(v.unknown()) }));
const tiles = listOf(v.object({ px: pair, src: pair, f: maybe(whole(0, 3), 0), a: maybe(coordinate, 1) }));
const length = maybe(coordinate, 0);

const entity = v.object({
  __identifier: v.string(),
  __pivot: maybe(pair),
  __tags: listOf(v.string()),
  // Before 1.0 the rectangle was one list.
  __tile: maybe(v.object({ tilesetUid: id, x: length, y: length, w: length, h: length, srcRect: maybe(quad) })),
  iid: text,
  defUid: maybe(id),
  px: pair,
  width: maybe(coordinate),
  height: maybe(coordinate),
  fieldInstances,
});

export const layerSchema = v.object({
  __identifier: v.string(),
  __type: v.picklist(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  __cWid: whole(0, 2 ** 31),
  __cHei: whole(0, 2 ** 31),
  __gridSize: whole(1),
  __opacity: maybe(coordinate, 1),
  __pxTotalOffsetX: length,
  __pxTotalOffsetY: length,
  __tilesetDefUid: maybe(id),
  layerDefUid: maybe(id),
  visible: maybe(v.boolean(), true),
  intGridCsv: maybe(v.custom<unknown[]>(Array.isArray)),
  // Before 0.8 only the filled cells were listed, with values from 0.
  intGrid: listOf(v.object({ coordId: whole(0, 2 ** 31), v: id })),
  autoLayerTiles: tiles,
  gridTiles: tiles,
  entityInstances: listOf(entity),
});

export const levelSchema = v.object({
  identifier: v.string(),
  iid: text,
  worldDepth: length,
  pxWid: whole(1),
  pxHei: whole(1),
  worldX: length,
  worldY: length,
  __bgColor: text,
  bgRelPath: text,
  __bgPos: maybe(v.object({ topLeftPx: pair, scale: pair, cropRect: quad })),
  externalRelPath: text,
  fieldInstances,
  layerInstances: maybe(v.array(v.unknown())),
});

const tileset = v.object({
  uid: id,
  identifier: v.string(),
  relPath: text,
  pxWid: length,
  tileGridSize: whole(1),
  spacing: length,
  padding: length,
  enumTags: listOf(v.object({ enumValueId: v.string(), tileIds: v.array(id) })),
  customData: listOf(v.object({ tileId: id, data: v.string() })),
});

const layerDefinition = v.object({
  uid: id,
  parallaxFactorX: length,
  parallaxFactorY: length,
  parallaxScaling: maybe(v.boolean(), false),
  tilePivotX: length,
  tilePivotY: length,
  intGridValues: listOf(v.object({ value: maybe(id), identifier: text, groupUid: maybe(id) })),
  intGridValuesGroups: listOf(v.object({ uid: id, identifier: text })),
});

const entityDefinition = v.object({
  uid: id,
  width: length,
  height: length,
  pivotX: length,
  pivotY: length,
  maxCount: length,
  tileRenderMode: text,
  nineSliceBorders: listOf(coordinate),
});

const world = { levels: listOf(v.unknown()), worldLayout: text, defaultGridSize: maybe(whole(1)) };

export const projectSchema = v.object({
  ...world,
  worlds: listOf(v.object({ ...world, identifier: v.string() })),
  defs: maybe(
    v.object({
      layers: listOf(layerDefinition),
      tilesets: listOf(tileset),
      entities: listOf(entityDefinition),
    }),
    {},
  ),
});

export type LdtkProject = v.InferOutput<typeof projectSchema>;
export type LdtkLevel = v.InferOutput<typeof levelSchema>;
export type LdtkLayer = v.InferOutput<typeof layerSchema>;
export type LdtkEntity = v.InferOutput<typeof entity>;
export type LdtkEntityDefinition = v.InferOutput<typeof entityDefinition>;
export type LdtkTileset = v.InferOutput<typeof tileset>;
export type LdtkLayerDefinition = v.InferOutput<typeof layerDefinition>;
