/** The file's name without its folders. */
export function nameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** The file's name without its folders and extension. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\.[^.]*$/, '');
}

/** In lower case, without the dot. */
export function extensionOf(path: string): string {
  return nameOf(path)
    .slice(stemOf(path).length + 1)
    .toLowerCase();
}

/** The file's folder with a slash at its end, or nothing for a bare name. */
export function folderOf(path: string): string {
  return path.slice(0, path.length - nameOf(path).length);
}

export function isAbsolute(path: string): boolean {
  return /^([\\/]|[a-z]:)/i.test(path);
}

/** The `//server/share` that a path on a Windows share starts with. */
export function shareOf(path: string): string | undefined {
  return /^[\\/]{2}[^\\/]+[\\/][^\\/]+/.exec(path)?.[0].replaceAll('\\', '/');
}

/** Follows a path that is written in the file `from`. Both may use backslashes; the result does not. */
export function resolvePath(from: string, path: string): string {
  const whole = isAbsolute(path) ? path : folderOf(from) + path;
  const share = shareOf(whole) ?? '';
  const parts: string[] = [];
  for (const part of whole.slice(share.length).split(/[\\/]/)) {
    const atRoot = parts.length === 1 && /^([a-z]:)?$/i.test(parts[0] as string);
    if (part === '..' && atRoot) continue;
    if (part === '..' && parts.length && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part !== '' || !parts.length)) parts.push(part);
  }
  return share + parts.join('/');
}

/** The path that leads from the folder of the file `from` to `path`. */
export function relativePath(from: string, path: string): string {
  const folder = resolvePath(from, '').split('/').filter(Boolean);
  const parts = path.split('/').filter(Boolean);
  const differs = folder.findIndex((part, index) => part !== parts[index]);
  const start = differs < 0 ? folder.length : differs;
  return [...folder.slice(start).map(() => '..'), ...parts.slice(start)].join('/');
}
