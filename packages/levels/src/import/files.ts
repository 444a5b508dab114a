import { limits } from '@surefoot/controller';
import * as v from 'valibot';
import { maxNesting } from '../json/checked.js';
import { LevelError, type LevelPlace, quote } from '../level-error.js';
import { folderOf, isAbsolute, nameOf, resolvePath, shareOf } from '../paths.js';

/** The most that the readers take on. Past any of these they refuse the map, before they allocate for it. */
export const importLimits = {
  fileBytes: 268_435_456,
  /** In one layer or level. A layer decompresses to exactly 4 bytes for each of its cells. */
  cells: limits.cells,
  /** Over all the layers and levels of one map. */
  totalCells: 67_108_864,
  /** Of JSON lists and objects, or XML elements. */
  nesting: maxNesting,
} as const;

/** Gives a file's content, or undefined when there is no such file. It is never asked for a URL. */
export type ReadFile = (path: string) => Uint8Array | string | undefined | Promise<Uint8Array | string | undefined>;

/** Gives the names of the files in a folder, or undefined when there is no such folder. `''` is the present one. */
export type ListFolder = (folder: string) => readonly string[] | undefined | Promise<readonly string[] | undefined>;

/** A relative path has no root to stop at. */
const maxFoldersUp = 32;

/** A number that can be a place or a size in a level. */
export const coordinate = v.pipe(v.number(), v.minValue(-limits.coordinate), v.maxValue(limits.coordinate));
export const whole = (min: number, max: number = limits.coordinate) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

/** A URL or a network share. One letter before a colon is a Windows drive. */
export function isRemote(path: string): boolean {
  return /^\s*([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(path);
}

export function decodeText(content: Uint8Array | string): string {
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '');
  const [first, second] = content;
  // Every format starts with an ASCII character, so a zero byte shows UTF-16 that lacks its mark.
  if ((first === 0xff && second === 0xfe) || (first && second === 0))
    return new TextDecoder('utf-16le').decode(content);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second))
    return new TextDecoder('utf-16be').decode(content);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(content);
  } catch {
    return new TextDecoder('windows-1252').decode(content);
  }
}

/** The files of one map, and what is left of its allowance of cells. */
export class MapFiles {
  private cellsLeft: number = importLimits.totalCells;

  private readonly texts = new Map<string, string | undefined>();
  private readonly listings = new Map<string, readonly string[] | undefined>();

  constructor(
    readonly main: string,
    private readonly readFile: ReadFile,
    private readonly listFolder?: ListFolder,
  ) {}

  /** Each file is asked for once, however many maps of a world name it. */
  async text(path: string): Promise<string | undefined> {
    if (!this.texts.has(path)) {
      const content = await this.readFile(path);
      if (content && content.length > importLimits.fileBytes) throw tooLarge(path);
      this.texts.set(path, content === undefined ? undefined : decodeText(content));
    }
    return this.texts.get(path);
  }

  /** The names in the folder of a file. */
  async beside(file: string): Promise<readonly string[] | undefined> {
    const folder = folderOf(file);
    if (!this.listings.has(folder)) this.listings.set(folder, (await this.listFolder?.(folder))?.toSorted());
    return this.listings.get(folder);
  }

  /** The nearest file with such a name in the folder of `from`, or in one above it. */
  async nearest(from: string, wanted: RegExp): Promise<{ file: string; text: string } | undefined> {
    let inFolder = resolvePath(from, nameOf(from));
    for (let up = 0; up < maxFoldersUp; up++) {
      const names = await this.beside(inFolder);
      // macOS leaves "._" twins in archives.
      const name = names?.find((each) => wanted.test(each) && !each.startsWith('._'));
      const text = name && (await this.text(folderOf(inFolder) + name));
      if (name && text !== undefined) return { file: folderOf(inFolder) + name, text };
      const above = resolvePath(inFolder, `../${nameOf(from)}`);
      if (!names || above === inFolder) break;
      inFolder = above;
    }
    return undefined;
  }

  /** Opens a file that the file `at.file` names. */
  async follow(
    kind: string,
    written: string,
    at: LevelPlace & { file: string },
  ): Promise<{ file: string; text: string }> {
    const file = resolvePath(at.file, written);
    const share = shareOf(this.main)?.toLowerCase();
    const onOwnShare = share !== undefined && shareOf(file)?.toLowerCase() === share;
    if (!onOwnShare && (isRemote(written) || isRemote(file))) {
      const reason = `The ${kind} ${quote(written)} is on another site, and maps never fetch from one.`;
      throw new LevelError(at, reason, 'Save it beside the map and refer to it by its file name.');
    }
    // A path from the root is one on its author's computer, so the file may have been sent along beside the map.
    const beside = isAbsolute(written) ? [resolvePath(at.file, nameOf(written))] : [];
    for (const path of [file, ...beside]) {
      const text = await this.text(path);
      if (text !== undefined) return { file: path, text };
    }
    throw new LevelError(at, `The ${kind} "${nameOf(file)}" is missing.`, `Provide it as ${file}.`, file);
  }

  /** Runs `work` on an allowance of its own: the cells of a second reading are not those of a larger map. */
  async again<Result>(work: () => Promise<Result>): Promise<Result> {
    const { cellsLeft } = this;
    this.cellsLeft = importLimits.totalCells;
    try {
      return await work();
    } finally {
      this.cellsLeft = cellsLeft;
    }
  }

  spendCells(columns: number, rows: number, at: LevelPlace): void {
    if (columns * rows > importLimits.cells) {
      const reason = `It is ${columns} × ${rows} cells, over the limit of ${importLimits.cells}.`;
      throw new LevelError(at, reason, 'Split the map into smaller ones.');
    }
    this.cellsLeft -= columns * rows;
    if (this.cellsLeft < 0) {
      const reason = `The layers together are over the limit of ${importLimits.totalCells} cells.`;
      throw new LevelError(at, reason, 'Split the map, or merge some layers.');
    }
  }
}

export function tooLarge(file: string): LevelError {
  return new LevelError({ file }, `The file is over the limit of ${importLimits.fileBytes} bytes.`, 'Split the map.');
}
