import { type LevelDocument, LevelError } from '@surefoot/levels';
import { importLimits, type Mapping, mappingFileName, parseMapping, readLevels } from '@surefoot/levels/import';
import { withNeededAbilities } from './abilities.js';

const foldersOf = (path: string) => path.normalize().toLowerCase().split(/[\\/]/).reverse();

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
const isWorld = (path: string) => /\.world$/i.test(path);

/** The files that the visitor has given, by their paths. Nothing else is ever read. */
export class Pool {
  /** Every path that has been looked for, whether it was found or not. */
  private readonly asked = new Set<string>();

  private constructor(private readonly files: ReadonlyMap<string, File>) {}

  static readonly empty = new Pool(new Map());

  with(files: readonly File[]): Pool {
    return new Pool(new Map([...this.files, ...files.map((file) => [pathOf(file), file] as const)]));
  }

  /** Whether reading from this pool has called for one of these files. */
  asksFor(files: readonly File[]): boolean {
    const offered = Pool.empty.with(files);
    return [...this.asked].some((path) => offered.find(path));
  }

  /** Loose files have lost their folders, so the one whose path ends most like this one is taken. */
  find(path: string): File | undefined {
    this.asked.add(path);
    const wanted = foldersOf(path);
    let [best, most]: [File | undefined, number] = [undefined, 1];
    for (const [known, file] of this.files) {
      const parts = foldersOf(known);
      const differs = parts.findIndex((part, index) => part !== wanted[index]);
      const alike = differs < 0 ? parts.length + 0.5 : differs;
      if (alike >= most) [best, most] = [file, alike];
    }
    return best;
  }

  /** The names of the files in a folder, or undefined for one above all that was given. */
  list(folder: string): string[] | undefined {
    if (folder.startsWith('..')) return undefined;
    return [...this.files.keys()].filter((path) => folderOf(path) === folder).map(nameOf);
  }

  /** The `surefoot.map.json` that is beside a map, or nearest above it. Throws `LevelError`. */
  async mappingFor(map: string): Promise<Mapping> {
    this.asked.add(mappingFileName);
    const [nearest] = [...this.files]
      .filter(([path]) => nameOf(path).toLowerCase() === mappingFileName && map.startsWith(folderOf(path)))
      .sort(([a], [b]) => b.length - a.length);
    return nearest ? parseMapping(await textOf(nearest[1]), { file: nearest[0] }) : {};
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    // One byte past the limit is enough for the reader to refuse it.
    const content = await this.find(path)
      ?.slice(0, importLimits.fileBytes + 1)
      .arrayBuffer();
    return content && new Uint8Array(content);
  }
}

export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** UTF-8, or the UTF-16 that Windows tools write. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  const encoding = first === 0xff || second === 0 ? 'utf-16le' : first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

async function holds(file: File, pattern: RegExp): Promise<boolean> {
  return pattern.test(await textOf(file));
}

async function isMap(file: File): Promise<boolean> {
  if (/\.(tmx|tmj|ldtk|world)$/i.test(file.name)) return true;
  if (!/\.(json|xml)$/i.test(file.name) || file.size > importLimits.fileBytes) return false;
  return holds(file, /"surefoot-level"|"(tilesets|defs)"\s*:|<map\s/);
}

/** The paths of those files that are maps. Text counts only when there is no other, since it may be a read-me. */
export async function mapsAmong(files: readonly File[]): Promise<string[]> {
  // macOS leaves "._" twins in archives, and LDtk keeps copies in a backups folder.
  const own = files.filter((file) => !/(^|\/)(\._|backups\/|node_modules\/)/.test(pathOf(file)));
  const verdicts = await Promise.all(own.map(isMap));
  const maps = own.filter((_, index) => verdicts[index]);
  const texts = own.filter(({ name }) => /\.txt$/i.test(name) && !/read.?me|licen[cs]e|credits/i.test(name));
  // A world comes first, since it holds the maps that came with it.
  const rank = (path: string) => Number(!isWorld(path));
  return (maps.length ? maps : texts)
    .map(pathOf)
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, 'en', { numeric: true }));
}

/** Files to read a map from. */
export interface Batch {
  readonly pool: Pool;
  /** The paths of the maps that were given together, and the one to open. */
  readonly maps: readonly string[];
  readonly path: string;
}

/** Whether the map is a Surefoot file, whose guesses were settled when it was saved. */
export async function isSaved({ pool, path }: Batch): Promise<boolean> {
  const file = pool.find(path);
  return file !== undefined && holds(file, /"format"\s*:\s*"surefoot-level"/);
}

/** The levels of a batch's map, as the game plays them and the editor opens them. Throws `LevelError`. */
export async function levelsOf(batch: Batch, answers: Mapping = {}): Promise<LevelDocument[]> {
  const { pool, path } = batch;
  const projectMapping = { ...(await pool.mappingFor(path)), ...answers };
  const levels = await readLevels(path, (file) => pool.read(file), {
    projectMapping,
    listFolder: (folder) => pool.list(folder),
  });
  const saved = await isSaved(batch);
  return levels.map((level) => withNeededAbilities(level, saved));
}

const mapPart = /\.(png|jpe?g|gif|webp|bmp|tsx|tsj|tx|tj|ldtkl|tiled-project)$/i;

/** Decides what new files are for. They join an earlier import only if that has asked for one of them. */
export class Inbox<Import extends Batch> {
  /** A map that could not be read for want of a file which it names. */
  private waiting: { readonly batch: Import; readonly missing: string } | undefined;
  /** Files that nothing has asked for yet, such as an image that came before its tileset. */
  private spare: readonly File[] = [];

  get isWaiting(): boolean {
    return this.waiting !== undefined;
  }

  /** Whether a map is waiting for one of these files. */
  asksFor(files: readonly File[]): boolean {
    return this.waiting?.batch.pool.asksFor(files) ?? false;
  }

  /**
   * Gives a new batch, or an earlier import with the files added. Throws `LevelError` if they are of use to neither.
   * @param inUse The import whose level is open now.
   */
  async take(files: readonly File[], inUse?: Import): Promise<Import | Batch> {
    const maps = await mapsAmong(files);
    const all = [...this.spare, ...files];
    const asker = [this.waiting?.batch, inUse].find((batch) => batch?.pool.asksFor(files));
    const [path] = this.completesWorld(files) ? [] : maps;
    this.spare = path || asker ? [] : all;
    if (path) {
      this.stopWaiting();
      return { pool: Pool.empty.with(all), maps, path };
    }
    if (asker) return { ...asker, pool: asker.pool.with(all) };
    // It may be a damaged map, and the reader can say what is wrong with it.
    const other = files.find(({ name }) => !mapPart.test(name));
    if (other) return { pool: Pool.empty.with(all), maps, path: pathOf(other) };
    const { batch, missing } = this.waiting ?? {};
    throw new LevelError(
      { file: files[0]?.name },
      `This is not a map, and ${batch ? `${nameOf(batch.path)} has not` : 'no open map has'} asked for it.`,
      'Drop the map that uses it.',
      missing,
    );
  }

  /** The maps that a world is waiting for are no new import, unless the world has come again with them. */
  private completesWorld(files: readonly File[]): boolean {
    const { waiting } = this;
    if (!waiting || !isWorld(waiting.batch.path) || files.some(({ name }) => isWorld(name))) return false;
    return Pool.empty.with(files).find(waiting.missing) !== undefined;
  }

  /** Call it when a batch has been read, with the error if that failed. */
  settle(batch: Import, error?: unknown): void {
    const missing = error instanceof LevelError ? error.missingFile : undefined;
    if (missing) this.waiting = { batch, missing };
    else if (!error || batch.path === this.waiting?.batch.path) this.stopWaiting();
  }

  /** Call it when the request for a file is no longer on the screen. */
  stopWaiting(): void {
    this.waiting = undefined;
  }
}
