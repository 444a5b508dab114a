const space = /[ \t\r\n]*/y;
const scalar = /-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|true|false|null/y;
// oxlint-disable-next-line no-control-regex
const plainText = /[^"\\\u0000-\u001f]+|\\(["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** The index at which a text stops being JSON. Each engine words its own errors, and some leave the place out. */
export function damagedAt(text: string): number {
  let at = 0;
  const match = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const take = (character: string): boolean => match(space) && text[at] === character && ++at > 0;
  const restOfString = (): boolean => {
    while (match(plainText));
    return text[at] === '"' && ++at > 0;
  };
  const list = (end: string, item: () => boolean): boolean => {
    if (take(end)) return true;
    do if (!item()) return false;
    while (take(','));
    return take(end);
  };
  const value = (): boolean => {
    if (take('"')) return restOfString();
    if (take('[')) return list(']', value);
    return take('{') ? list('}', () => take('"') && restOfString() && take(':') && value()) : match(scalar);
  };
  if (value()) match(space);
  return at;
}
