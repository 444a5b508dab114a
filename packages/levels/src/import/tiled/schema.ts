import * as v from 'valibot';
import { checked, parseJson } from '../../json/checked.js';
import { LevelError, type LevelPlace, quote } from '../../level-error.js';
import { coordinate, whole } from '../files.js';
import { xmlToJson } from './xml.js';

const maybe = v.nullish;
const text = maybe(v.string());
const flag = maybe(v.boolean());
const length = maybe(coordinate);
const list = maybe(v.array(v.unknown()), []);
const point = v.object({ x: coordinate, y: coordinate });
const fields = v.record(v.string(), v.unknown());
const gid = whole(0, 0xffff_ffff);

const property = v.object({ name: v.string(), type: text, propertytype: text, value: maybe(v.unknown()) });
// Before Tiled 1.2, properties were one object, with their types in another.
const properties = maybe(v.lazy((input) => (Array.isArray(input) ? v.array(property) : fields)));
const labels = { name: text, type: text, class: text, properties, propertytypes: maybe(fields) };
const image = { image: text, imagewidth: length, imageheight: length, transparentcolor: text };
const data = v.custom<string | unknown[]>((input) => typeof input === 'string' || Array.isArray(input));

export const objectSchema = v.object({
  ...labels,
  id: maybe(gid),
  gid: maybe(gid),
  template: text,
  x: length,
  y: length,
  width: length,
  height: length,
  rotation: length,
  opacity: length,
  visible: flag,
  ellipse: flag,
  capsule: flag,
  point: flag,
  polygon: maybe(v.array(point)),
  polyline: maybe(v.array(point)),
  text: maybe(v.object({ text })),
});

export const layerSchema = v.object({
  ...labels,
  ...image,
  type: v.picklist(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  x: length,
  y: length,
  width: maybe(whole(0, 2 ** 31)),
  height: maybe(whole(0, 2 ** 31)),
  offsetx: length,
  offsety: length,
  parallaxx: length,
  parallaxy: length,
  opacity: length,
  visible: flag,
  tintcolor: text,
  repeatx: flag,
  repeaty: flag,
  draworder: text,
  encoding: text,
  compression: text,
  data: maybe(data),
  chunks: maybe(v.array(v.object({ x: coordinate, y: coordinate, width: whole(0), height: whole(0), data }))),
  objects: list,
  layers: list,
});

export const tileSchema = v.object({
  ...labels,
  ...image,
  id: whole(0, 0x0fff_ffff),
  x: length,
  y: length,
  width: length,
  height: length,
  objectgroup: maybe(v.object({ objects: list })),
  animation: maybe(v.array(v.object({ tileid: v.number(), duration: v.number() }))),
});

export const tilesetSchema = v.object({
  ...labels,
  ...image,
  tilewidth: whole(0),
  tileheight: whole(0),
  tilecount: maybe(whole(0, 0x0fff_ffff)),
  columns: maybe(whole(0)),
  margin: maybe(whole(0), 0),
  spacing: maybe(whole(0), 0),
  tileoffset: maybe(v.object({ x: maybe(coordinate, 0), y: maybe(coordinate, 0) }), { x: 0, y: 0 }),
  objectalignment: text,
  tilerendersize: text,
  fillmode: text,
  tiles: maybe(v.lazy((input) => (Array.isArray(input) ? v.array(fields) : v.record(v.string(), fields)))),
  tileproperties: maybe(fields),
  tilepropertytypes: maybe(fields),
});

export const tilesetLink = v.looseObject({ firstgid: whole(1, 0x0fff_ffff), source: text });
export const templateSchema = v.object({ object: objectSchema, tileset: maybe(v.unknown()) });

export const mapSchema = v.object({
  ...labels,
  width: whole(0, 2 ** 31),
  height: whole(0, 2 ** 31),
  tilewidth: whole(1),
  tileheight: whole(1),
  infinite: flag,
  backgroundcolor: text,
  parallaxoriginx: maybe(coordinate, 0),
  parallaxoriginy: maybe(coordinate, 0),
  tilesets: list,
  layers: v.array(v.unknown()),
});

const member = v.object({ name: v.string(), type: text, propertyType: text, value: maybe(v.unknown()) });
export const projectSchema = v.object({
  propertyTypes: maybe(v.array(v.object({ name: v.string(), members: maybe(v.array(member), []) })), []),
});

export type TiledLabels = Pick<TiledObject, keyof typeof labels>;
export type TiledObject = v.InferOutput<typeof objectSchema>;
export type TiledLayer = v.InferOutput<typeof layerSchema>;
export type TiledTile = v.InferOutput<typeof tileSchema>;
export type TiledTileset = v.InferOutput<typeof tilesetSchema>;
export type InFile = LevelPlace & { readonly file: string };

/** Reads a tileset or template file, in XML or JSON. */
export function parseTiled(source: string, file: string, kind: string): unknown {
  const content = /^\s*</.test(source) ? xmlToJson(source, file) : checked(fields, parseJson(source, file), { file });
  if (typeof content.type !== 'string' || content.type === kind) return content;
  throw new LevelError({ file }, `This is a ${quote(content.type)}, not a ${kind}.`, `Refer to a Tiled ${kind} file.`);
}

/** Tiled writes `#aarrggbb`, `#rrggbb` or `rrggbb`. */
export function colourOf(colour: string | null | undefined): string | undefined {
  return colour && /^#?([\da-f]{2})?[\da-f]{6}$/i.test(colour) ? `#${colour.slice(-6).toLowerCase()}` : undefined;
}

/** From 0 to 1. */
export function alphaOf(colour: string | null | undefined): number {
  return Number.parseInt(/^#?([\da-f]{2})[\da-f]{6}$/i.exec(colour ?? '')?.[1] ?? 'ff', 16) / 255;
}
