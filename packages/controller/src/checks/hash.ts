const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function mix(state: number, word: number): number {
  const mixed = Math.imul(state ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function absorb(state: number, value: unknown): number {
  if (typeof value === 'number') {
    bits.setFloat64(0, value + 0);
    return mix(mix(state, bits.getInt32(0)), bits.getInt32(4));
  }
  if (Array.isArray(value)) {
    for (const item of value) state = absorb(state, item);
    return mix(state, ~value.length);
  }
  if (typeof value === 'object' && value) {
    for (const key of Object.keys(value).sort()) {
      const item = (value as Record<string, unknown>)[key];
      if (item !== undefined) state = absorb(absorb(state, key), item);
    }
    return mix(state, 1);
  }
  const text = String(value);
  for (let i = 0; i < text.length; i++) state = mix(state, text.charCodeAt(i));
  return mix(state, 2);
}

/** A 32-bit number that stands for some JSON data. */
export const hashNumber = (value: unknown): number => absorb(1, value);

/** Eight hex digits that stand for some JSON data, every bit of its numbers included, on any engine. */
export function hash(value: unknown): string {
  return (hashNumber(value) >>> 0).toString(16).padStart(8, '0');
}
