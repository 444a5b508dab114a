import { importLimits } from '@surefoot/levels/import';

const foldersOf = (path: string) => path.normalize().toLowerCase().split(/[\\/]/).reverse();

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The files that the visitor has given, by their paths. Nothing else is ever read. */
export class Pool {
  private constructor(private readonly files: ReadonlyMap<string, File>) {}

  static readonly empty = new Pool(new Map());

  with(files: readonly File[]): Pool {
    return new Pool(new Map([...this.files, ...files.map((file) => [pathOf(file), file] as const)]));
  }

  /** Loose files have lost their folders, so the one whose path ends most like this one is taken. */
  find(path: string): File | undefined {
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

async function isMap(file: File): Promise<boolean> {
  if (/\.(tmx|tmj|ldtk)$/i.test(file.name)) return true;
  if (!/\.(json|xml)$/i.test(file.name) || file.size > importLimits.fileBytes) return false;
  // Without its zero bytes, UTF-16 can be searched too.
  const text = (await file.text()).replaceAll('\0', '');
  return /"surefoot-level"|"(tilesets|defs)"\s*:|<map\s/.test(text);
}

/** The paths of those files that are maps. Text counts only when there is no other, since it may be a read-me. */
export async function mapsAmong(files: readonly File[]): Promise<string[]> {
  // macOS leaves "._" twins in archives, and LDtk keeps copies in a backups folder.
  const own = files.filter((file) => !/(^|\/)(\._|backups\/|node_modules\/)/.test(pathOf(file)));
  const verdicts = await Promise.all(own.map(isMap));
  const maps = own.filter((_, index) => verdicts[index]);
  const texts = own.filter(({ name }) => /\.txt$/i.test(name) && !/read.?me|licen[cs]e|credits/i.test(name));
  return (maps.length ? maps : texts).map(pathOf).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
