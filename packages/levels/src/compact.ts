/** Drops undefined fields, so that a level is the same after a trip through JSON. */
export function compact<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

/** The object or list itself, or undefined when it holds nothing. */
export function unlessEmpty<T extends object>(value: T): T | undefined {
  return (Array.isArray(value) ? value : Object.keys(value)).length ? value : undefined;
}
