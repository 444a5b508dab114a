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

/** Follows a path that is written in the file `from`. Both may use backslashes; the result does not. */
export function resolvePath(from: string, path: string): string {
  const absolute = /^([\\/]|[a-z]:)/i.test(path);
  const parts: string[] = [];
  for (const part of `${absolute ? '' : from.slice(0, from.length - nameOf(from).length)}${path}`.split(/[\\/]/)) {
    if (part === '..' && parts.length && parts.at(-1) !== '..' && parts.at(-1) !== '') parts.pop();
    else if (part !== '.' && (part !== '' || !parts.length)) parts.push(part);
  }
  return parts.join('/');
}
