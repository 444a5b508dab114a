/** Stirs a whole number into a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const stirred = Math.imul(hash ^ value, 0x9e3779b1);
  return ((stirred ^ (stirred >>> 15)) + 0x7f4a7c15) | 0;
}

export function mixText(hash: number, text: string): number {
  let mixed = hash;
  for (let i = 0; i < text.length; i++) mixed = (Math.imul(mixed, 31) + text.charCodeAt(i)) | 0;
  return mix(mixed, text.length);
}

/** A set of hashes at 8 to 16 bytes each. */
export class HashSet {
  private slots = new Int32Array(1 << 12);
  private size = 0;

  /** False if it was there already. */
  add(hash: number): boolean {
    // 0 marks an empty slot.
    const value = hash || 1;
    const { slots } = this;
    const mask = slots.length - 1;
    let at = value & mask;
    for (; slots[at] !== 0; at = (at + 1) & mask) if (slots[at] === value) return false;
    slots[at] = value;
    if (++this.size * 2 > slots.length) {
      this.slots = new Int32Array(slots.length * 2);
      this.size = 0;
      for (const old of slots) if (old !== 0) this.add(old);
    }
    return true;
  }
}
