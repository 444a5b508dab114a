import type { Point } from '@surefoot/controller';
import { compact } from '../../compact.js';
import { checked } from '../../json/checked.js';
import { LevelError, quote } from '../../level-error.js';
import { resolvePath } from '../../paths.js';
import { turn } from '../geometry.js';
import { type Labels, type SourceObject, tileOf } from '../source-map.js';
import { type InFile, objectSchema, parseTiled, type TiledObject, templateSchema } from './schema.js';
import { type MapContext, type TilesetLink, Tilesets } from './tilesets.js';

interface Template {
  readonly object: TiledObject;
  readonly labels: Labels;
  readonly links: readonly TilesetLink[];
}

const shapeKeys = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

function formOf(object: TiledObject): SourceObject['form'] {
  const form = shapeKeys.find((key) => object[key]);
  return form ?? (object.width || object.height ? 'rect' : 'point');
}

/** Reads objects, each laid over its template and its tile. */
export class ObjectReader {
  readonly tilesets: Tilesets;
  /** null while one is being read. */
  private readonly templates = new Map<string, Template | null>();

  constructor(private readonly context: MapContext) {
    this.tilesets = new Tilesets(context, (objects, at) => this.readAll(objects, [], { x: 0, y: 0 }, at));
  }

  async readAll(list: readonly unknown[], links: readonly TilesetLink[], offset: Point, at: InFile) {
    const objects: SourceObject[] = [];
    for (const [index, data] of list.entries()) {
      const id = (data as { id?: unknown } | null)?.id;
      const place = { file: at.file, place: `${at.place}, object ${typeof id === 'number' ? id : `[${index}]`}` };
      const instance = checked(objectSchema, data, place);
      const template = instance.template ? await this.template(instance.template, place) : undefined;
      objects.push(
        this.build(instance, template, instance.gid == null && template ? template.links : links, offset, place),
      );
    }
    return objects;
  }

  private async template(written: string, at: InFile): Promise<Template> {
    const key = resolvePath(at.file, written);
    const known = this.templates.get(key);
    if (known) return known;
    const loop = `The template ${quote(written)} names itself, directly or through another file.`;
    if (known === null) throw new LevelError(at, loop, 'Detach it in Tiled.');
    this.templates.set(key, null);
    const { file, text } = await this.context.files.follow('template', written, at);
    const { object, tileset } = checked(templateSchema, parseTiled(text, file, 'template'), { file });
    if (object.template) {
      const reason = resolvePath(file, object.template) === file ? loop : 'This template names another template.';
      throw new LevelError({ file, place: 'object' }, reason, 'Remove its template attribute: templates cannot nest.');
    }
    const links = tileset ? [await this.tilesets.link(tileset, { file, place: 'tileset' })] : [];
    const template = { object, labels: this.context.labels.written(object, file), links };
    this.templates.set(key, template);
    return template;
  }

  private build(
    instance: TiledObject,
    template: Template | undefined,
    links: readonly TilesetLink[],
    offset: Point,
    at: InFile,
  ): SourceObject {
    const { labels, reading } = this.context;
    const object = { ...template?.object, ...compact(instance) };
    // An instance's shape takes the place of its template's, even if it is of another form.
    for (const key of shapeKeys.some((key) => instance[key]) ? shapeKeys : [])
      if (object[key] && !instance[key] && reading.improves()) object[key] = undefined;
    const cell = this.tilesets.resolve(object.gid ?? 0, links, at);
    const tile = cell ? tileOf(this.tilesets.tiles, cell) : undefined;
    const text = object.text && { classes: [], name: '', properties: { text: object.text.text ?? '' } };
    const box = { width: object.width || (tile?.width ?? 0), height: object.height || (tile?.height ?? 0) };
    const fit = tile?.keepsShape && Math.min(box.width / tile.width, box.height / tile.height);
    const fitted = tile && fit && { width: tile.width * fit, height: tile.height * fit };
    const { width, height } = fitted && reading.improves() ? fitted : box;
    const rotation = object.rotation ?? 0;
    const anchor = { x: (object.x ?? 0) + offset.x, y: (object.y ?? 0) + offset.y };
    const corner = turn(
      {
        x: (box.width - width) / 2 - box.width * (tile?.anchor?.x ?? 0),
        y: (box.height - height) / 2 - box.height * (tile?.anchor?.y ?? 0),
      },
      rotation,
    );
    return {
      id: String(instance.id ?? ''),
      ...labels.merged(
        tile && { ...tile, name: '' },
        template?.labels,
        text ?? undefined,
        labels.written(instance, at.file),
      ),
      form: tile ? 'tile' : formOf(object),
      x: anchor.x + corner.x,
      y: anchor.y + corner.y,
      width,
      height,
      rotation,
      anchor,
      points: object.polygon ?? object.polyline ?? undefined,
      cell: cell || undefined,
      opacity: object.visible === false ? 0 : (object.opacity ?? 1),
    };
  }
}
