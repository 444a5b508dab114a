import type { Json, Link } from '@surefoot/controller';
import { checked, parseJson } from '../../json/checked.js';
import { LevelError } from '../../level-error.js';
import { folderOf, isAbsolute, relativePath, resolvePath } from '../../paths.js';
import { isRemote, type MapFiles } from '../files.js';
import type { Reading } from '../reading.js';
import { isGroup, type Labels, type Properties } from '../source-map.js';
import { projectSchema, type TiledLabels } from './schema.js';

type Maybe<Value> = Value | null | undefined;

interface Property {
  readonly name: string;
  readonly type?: unknown;
  /** The name of its class, when its type is `class`. */
  readonly propertytype?: Maybe<string>;
  readonly value?: unknown;
}

/** The classes of a Tiled project, each with the defaults of its members. A map holds only what differs from those. */
interface Project {
  readonly file: string;
  readonly classes: ReadonlyMap<string, readonly Property[]>;
}

async function findProject(map: string, files: MapFiles, reading: Reading): Promise<Project | undefined> {
  try {
    const found = await files.nearest(map, /\.tiled-project$/i);
    if (!found) return undefined;
    const { file, text } = found;
    const { propertyTypes } = checked(projectSchema, parseJson(text, file), { file });
    const classes = propertyTypes.map(
      ({ name, members }) => [name, members.map((each) => ({ ...each, propertytype: each.propertyType }))] as const,
    );
    return { file, classes: new Map(classes) };
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    reading.warn(error, `${error.reason} So the defaults of the project's classes are not used.`);
    return undefined;
  }
}

const isItem = (item: unknown): item is Property => isGroup(item) && 'value' in item;

/** Reads the classes, names and properties in one map and in the files that it names. */
export class LabelReader {
  private readonly defaults = new Map<string, Labels>();
  /** The class of each value that is one, kept until its missing members have been filled in. */
  private readonly classOf = new WeakMap<object, string>();

  private constructor(
    private readonly map: string,
    private readonly project: Project | undefined,
    private readonly reading: Reading,
  ) {}

  static async for(map: string, files: MapFiles, reading: Reading): Promise<LabelReader> {
    return new LabelReader(map, reading.isFormer ? undefined : await findProject(map, files, reading), reading);
  }

  /** The labels that are written on an item of `file`. */
  written(item: TiledLabels, file: string): Labels {
    const list: readonly Property[] = Array.isArray(item.properties)
      ? item.properties
      : Object.entries(item.properties ?? {}).map(([name, value]) => ({
          name,
          value,
          type: item.propertytypes?.[name],
        }));
    const className = item.class || item.type;
    return { classes: className ? [className] : [], name: item.name ?? '', ...this.read(list, file) };
  }

  /** Lays each over those before it, and all over the defaults of their class. */
  merged(...stack: readonly (Labels | undefined)[]): Labels {
    const given = stack.filter((labels) => labels !== undefined);
    const classes = given.findLast((labels) => labels.classes.length)?.classes ?? [];
    const defaults = this.defaultsOf(classes[0]);
    let [properties, links, amounts]: [Properties, Link[], string[]] = [{}, [], []];
    for (const labels of defaults ? [defaults, ...given] : given) {
      const inherited = (name: string) => !Object.hasOwn(labels.properties, name);
      links = [...links.filter(({ property }) => inherited(property)), ...(labels.links ?? [])];
      amounts = [...amounts.filter(inherited), ...(labels.amounts ?? [])];
      properties = this.overlay(properties, labels.properties);
    }
    return {
      classes,
      name: given.findLast(({ name }) => name)?.name ?? '',
      properties: this.filled(properties, []) as Properties,
      links,
      amounts,
    };
  }

  /** A class value holds only the members that were changed. */
  private overlay(under: Properties, over: Properties): Properties {
    const members = Object.entries(over).map(([name, value]) => {
      const old = Object.hasOwn(under, name) ? under[name] : undefined;
      return [name, isGroup(old) && isGroup(value) && this.reading.improves() ? this.overlay(old, value) : value];
    });
    const both = { ...under, ...Object.fromEntries(members) };
    const className = this.classOf.get(over) ?? this.classOf.get(under);
    if (className) this.classOf.set(both, className);
    return both;
  }

  /** Gives each class value the members that nothing has set. `within` ends a class that holds itself. */
  private filled(value: Json, within: readonly string[]): Json {
    if (Array.isArray(value)) return value.map((item) => this.filled(item, within));
    if (!isGroup(value)) return value;
    const className = this.classOf.get(value) ?? '';
    const defaults = within.includes(className) ? undefined : this.defaultsOf(className);
    const members = Object.entries(defaults ? this.overlay(defaults.properties, value) : value);
    return Object.fromEntries(members.map(([name, member]) => [name, this.filled(member, [...within, className])]));
  }

  private defaultsOf(className: Maybe<string>): Labels | undefined {
    const members = className ? this.project?.classes.get(className) : undefined;
    if (!className || !this.project || !members?.length || !this.reading.improves()) return undefined;
    if (!this.defaults.has(className)) {
      this.defaults.set(className, { classes: [], name: '', ...this.read(members, this.project.file) });
    }
    return this.defaults.get(className);
  }

  private read(list: readonly Property[], file: string): Pick<Labels, 'properties' | 'links' | 'amounts'> {
    const links: Link[] = [];
    const values = list.map((each) => [
      each.name,
      this.valueOf(each, file, (id) => links.push({ property: each.name, id })),
    ]);
    const amounts = list.filter(({ type }) => type === 'int' || type === 'float').map(({ name }) => name);
    return { properties: Object.fromEntries(values), links, amounts };
  }

  private valueOf({ type, propertytype, value }: Property, file: string, refer: (id: number) => void): Json {
    if (type === 'list' && Array.isArray(value)) return value.map((item) => this.valueOf(item ?? {}, file, refer));
    if (type === 'class' && (isGroup(value) || Array.isArray(value)))
      return this.classValue(propertytype, value, file, refer);
    const numeric = type === 'int' || type === 'float' || type === 'object';
    const typed = numeric && typeof value === 'string' && Number.isFinite(Number(value)) ? Number(value) + 0 : value;
    if (type === 'object' && typeof typed === 'number' && typed > 0) refer(typed);
    if (typeof typed !== 'string') return JSON.parse(JSON.stringify(typed ?? null));
    if (type === 'bool') return typed === 'true' || typed === '1';
    const elsewhere =
      type === 'file' && typed && folderOf(resolvePath(file, 'x')) !== folderOf(resolvePath(this.map, 'x'));
    return elsewhere && !isRemote(typed) && !isAbsolute(typed) && this.reading.improves()
      ? relativePath(this.map, resolvePath(file, typed))
      : typed;
  }

  /** XML gives the members as a list with their types. JSON gives bare values, whose types only the project knows. */
  private classValue(className: Maybe<string>, value: object, file: string, refer: (id: number) => void): Json {
    const declared = className ? this.project?.classes.get(className) : undefined;
    const members: readonly Property[] = Array.isArray(value)
      ? value.filter(isItem)
      : Object.entries(value).map(([name, inner]) => ({
          type: isGroup(inner) ? 'class' : Array.isArray(inner) && inner.every(isItem) ? 'list' : undefined,
          ...declared?.find((member) => member.name === name),
          name,
          value: inner,
        }));
    const own = members.map((member) => {
      const asWritten = member.type === 'list' && !this.reading.improves();
      return [member.name, this.valueOf(asWritten ? { ...member, type: undefined } : member, file, refer)];
    });
    const read = Object.fromEntries(own);
    if (className) this.classOf.set(read, className);
    return read;
  }
}
