import type { Point } from '@surefoot/controller';
import { compact } from '../../compact.js';
import { checked } from '../../json/checked.js';
import { LevelError, quote } from '../../level-error.js';
import { resolvePath } from '../../paths.js';
import type { MapFiles } from '../files.js';
import { turn } from '../geometry.js';
import { type SourceObject, tileOf } from '../source-map.js';
import { type InFile, labelsOf, objectSchema, parseTiled, type TiledObject, templateSchema } from './schema.js';
import { type TilesetLink, Tilesets } from './tilesets.js';

interface Template {
  readonly object: TiledObject;
  readonly links: readonly TilesetLink[];
}

function formOf(object: TiledObject): SourceObject['form'] {
  const form = (['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const).find((key) => object[key]);
  return form ?? (object.width || object.height ? 'rect' : 'point');
}

/** Reads objects, each laid over its template and its tile. */
export class ObjectReader {
  readonly tilesets: Tilesets;
  /** null while one is being read. */
  private readonly templates = new Map<string, Template | null>();

  constructor(
    private readonly files: MapFiles,
    cell: { readonly width: number; readonly height: number },
  ) {
    this.tilesets = new Tilesets(files, cell, (objects, at) => this.readAll(objects, [], { x: 0, y: 0 }, at));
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
    const { file, text } = await this.files.follow('template', written, at);
    const { object, tileset } = checked(templateSchema, parseTiled(text, file, 'template'), { file });
    if (object.template) {
      const reason = resolvePath(file, object.template) === file ? loop : 'This template names another template.';
      throw new LevelError({ file, place: 'object' }, reason, 'Remove its template attribute: templates cannot nest.');
    }
    const template = { object, links: tileset ? [await this.tilesets.link(tileset, { file, place: 'tileset' })] : [] };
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
    const object = { ...template?.object, ...compact(instance) };
    const cell = this.tilesets.resolve(object.gid ?? 0, links, at);
    const tile = cell ? tileOf(this.tilesets.tiles, cell) : undefined;
    const [own, inherited] = [labelsOf(instance), labelsOf(template?.object ?? {})];
    const width = object.width || (tile?.width ?? 0);
    const height = object.height || (tile?.height ?? 0);
    const rotation = object.rotation ?? 0;
    const anchor = { x: (object.x ?? 0) + offset.x, y: (object.y ?? 0) + offset.y };
    const corner = turn({ x: -width * (tile?.anchor?.x ?? 0), y: -height * (tile?.anchor?.y ?? 0) }, rotation);
    return {
      id: String(instance.id ?? ''),
      classes: [own, inherited, tile].find((labels) => labels?.classes.length)?.classes ?? [],
      name: own.name || inherited.name,
      properties: {
        ...tile?.properties,
        ...inherited.properties,
        ...(object.text && { text: object.text.text ?? '' }),
        ...own.properties,
      },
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
