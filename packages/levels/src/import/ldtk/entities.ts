import type { Json, Link, Point } from '@surefoot/controller';
import type { Properties, SourceObject } from '../source-map.js';
import { iconPieces } from './icons.js';
import type { LdtkEntity, LdtkLayer, LdtkProject } from './schema.js';
import type { TileTable } from './tiles.js';

/** Fields as properties. A point becomes the pixel at the middle of its cell, and a reference its entity's iid. */
export function propertiesOf(
  fields: LdtkEntity['fieldInstances'],
  middle: (column: number, row: number) => Point,
): Properties {
  const convert = (value: unknown): Json => {
    if (Array.isArray(value)) return value.map(convert);
    const { cx, cy, entityIid } = (value ?? {}) as Record<string, unknown>;
    const point = typeof cx === 'number' && typeof cy === 'number' && middle(cx, cy);
    return JSON.parse(JSON.stringify(point || (entityIid ?? value ?? null)));
  };
  return Object.fromEntries(fields.map((field) => [field.__identifier, convert(field.__value)]));
}

/** Each names its room by the level's iid, until the rooms are joined. */
function linksOf(fields: LdtkEntity['fieldInstances']): Link[] {
  return fields.flatMap(({ __identifier: property, __value }) =>
    [__value].flat().flatMap((value) => {
      const { entityIid: id, levelIid: room } = (value ?? {}) as Record<string, unknown>;
      return typeof id === 'string' ? [{ property, id, ...(typeof room === 'string' && { room }) }] : [];
    }),
  );
}

export function readEntity(
  entity: LdtkEntity,
  layer: LdtkLayer,
  { defs }: LdtkProject,
  table: TileTable,
): SourceObject {
  const { __gridSize: grid, __pxTotalOffsetX: offsetX, __pxTotalOffsetY: offsetY } = layer;
  const middle = (column: number, row: number) => ({
    x: offsetX + (column + 0.5) * grid,
    y: offsetY + (row + 0.5) * grid,
  });
  const definition = defs.entities.find(({ uid }) => uid === entity.defUid);
  const width = entity.width ?? definition?.width ?? grid;
  const height = entity.height ?? definition?.height ?? grid;
  const [pivotX, pivotY] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  const [x, y] = entity.px;
  const icon = entity.__tile;
  const path = defs.tilesets.find(({ uid }) => uid === icon?.tilesetUid)?.relPath;
  const [left = 0, top = 0, w = 0, h = 0] = icon?.srcRect ?? [icon?.x, icon?.y, icon?.w, icon?.h];
  const picture = { x: left, y: top, width: w, height: h };
  const box = { x: offsetX + x - pivotX * width, y: offsetY + y - pivotY * height, width, height };
  const pieces = path && definition ? iconPieces(picture, box, [pivotX, pivotY], definition) : undefined;
  return {
    id: entity.iid ?? '',
    classes: [entity.__identifier, ...entity.__tags],
    name: '',
    properties: propertiesOf(entity.fieldInstances, middle),
    links: linksOf(entity.fieldInstances),
    amounts: entity.fieldInstances
      .filter(({ __type }) => /Int|Float/.test(__type ?? ''))
      .map((each) => each.__identifier),
    form: 'rect',
    ...box,
    rotation: 0,
    // LDtk puts an entity's pivot on the same point of its cell.
    anchor: middle(x / grid - pivotX, y / grid - pivotY),
    cell: path ? table.picture(path, picture) : undefined,
    pieces: pieces?.map(({ part, drawn }) => ({ ...drawn, cell: table.picture(path as string, part) })),
    single: definition?.maxCount === 1,
    opacity: 1,
  };
}
