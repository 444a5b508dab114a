/** 0xRRGGBB. */
export type Color = number;

/** The colour of each letter in a drawing made of text. Any other letter is transparent. */
export type Inks = Readonly<Record<string, Color>>;

/** The outline of every sprite. */
export const ink: Color = 0x2a1b35;

export function mix(from: Color, to: Color, amount: number): Color {
  let mixed = 0;
  for (let shift = 0; shift <= 16; shift += 8) {
    mixed |= Math.round(((from >> shift) & 255) * (1 - amount) + ((to >> shift) & 255) * amount) << shift;
  }
  return mixed;
}

/** The colour at an index of a dark-to-light ramp, or the nearest end. */
export function shade(ramp: readonly Color[], index: number): Color {
  return ramp[Math.max(0, Math.min(ramp.length - 1, Math.floor(index)))] ?? 0;
}

/** RGBA pixels to draw on. It needs no DOM, and drawing outside it does nothing. */
export class Bitmap {
  readonly data: Uint8Array<ArrayBuffer>;

  /** @param wraps Whether what leaves one side comes in at the other, for pictures that repeat sideways. */
  constructor(
    readonly width: number,
    readonly height: number,
    private readonly wraps = false,
  ) {
    this.data = new Uint8Array(width * height * 4);
  }

  static fromText(rows: readonly string[], inks: Inks): Bitmap {
    return new Bitmap(Math.max(...rows.map((row) => row.length)), rows.length).text(rows, inks, 0, 0);
  }

  private offset(x: number, y: number): number {
    const column = this.wraps ? ((Math.floor(x) % this.width) + this.width) % this.width : Math.floor(x);
    const inside = column >= 0 && column < this.width && y >= 0 && y < this.height;
    return inside ? (Math.floor(y) * this.width + column) * 4 : -1;
  }

  set(x: number, y: number, color: Color, alpha = 255): void {
    const at = this.offset(x, y);
    if (at < 0) return;
    this.data[at] = color >> 16;
    this.data[at + 1] = color >> 8;
    this.data[at + 2] = color;
    this.data[at + 3] = alpha;
  }

  has(x: number, y: number): boolean {
    const at = this.offset(x, y);
    return at >= 0 && this.data[at + 3] !== 0;
  }

  /** Asks `colorAt` about each pixel of a box, counted from its corner; undefined leaves the pixel alone. */
  paint(
    left: number,
    top: number,
    width: number,
    height: number,
    colorAt: (x: number, y: number) => Color | undefined,
  ): this {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const color = colorAt(x, y);
        if (color !== undefined) this.set(left + x, top + y, color);
      }
    }
    return this;
  }

  fill(left: number, top: number, width: number, height: number, color: Color): this {
    return this.paint(left, top, width, height, () => color);
  }

  /** Paints an ellipse. `colorAt` gets the place inside it, from -1 to 1 along each axis. */
  ellipse(
    centreX: number,
    centreY: number,
    radiusX: number,
    radiusY: number,
    colorAt: (u: number, v: number) => Color | undefined,
  ): this {
    const left = Math.floor(centreX - radiusX);
    const top = Math.floor(centreY - radiusY);
    return this.paint(left, top, radiusX * 2 + 2, radiusY * 2 + 2, (x, y) => {
      const u = (left + x + 0.5 - centreX) / radiusX;
      const v = (top + y + 0.5 - centreY) / radiusY;
      return u * u + v * v <= 1 ? colorAt(u, v) : undefined;
    });
  }

  text(rows: readonly string[], inks: Inks, left: number, top: number): this {
    rows.forEach((row, y) => this.paint(left, top + y, row.length, 1, (x) => inks[row.charAt(x)]));
    return this;
  }

  /** Copies the pixels of another bitmap that are not transparent. */
  stamp(source: Bitmap, left: number, top: number): this {
    for (let y = 0; y < source.height; y++) {
      for (let x = 0; x < source.width; x++) {
        const from = source.offset(x, y);
        const to = this.offset(left + x, top + y);
        if (to >= 0 && source.data[from + 3]) this.data.set(source.data.subarray(from, from + 4), to);
      }
    }
    return this;
  }

  /** A copy with a one-pixel line around everything, two pixels wider and taller. */
  outlined(color: Color = ink): Bitmap {
    const touches = (x: number, y: number): boolean =>
      this.has(x - 1, y) || this.has(x + 1, y) || this.has(x, y - 1) || this.has(x, y + 1);
    return new Bitmap(this.width + 2, this.height + 2)
      .paint(0, 0, this.width + 2, this.height + 2, (x, y) => (touches(x - 1, y - 1) ? color : undefined))
      .stamp(this, 1, 1);
  }
}
