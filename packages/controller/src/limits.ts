/** The largest and smallest values that the simulation accepts. Anything past them is refused with an error. */
export const limits = {
  /** Cells in one level. */
  cells: 16_777_216,
  /** Different shapes in one world. */
  shapes: 65_535,
  minTileSize: 4,
  maxTileSize: 256,
  /** Distance of any place from (0, 0) along either axis, in px. */
  coordinate: 16_000_000,
  /** Any speed, in px/s. */
  speed: 1_000_000,
  /** A character's width or height, in px. */
  bodySize: 1024,
  minTickRate: 10,
  maxTickRate: 1000,
  /** The longest side of a shaped or turned platform, in px. */
  shapedPlatform: 1024,
} as const;
