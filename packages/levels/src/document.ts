import type { Json, Level, Point, Rect } from '@surefoot/controller';

/** How a level asks to be played. */
export interface LevelSettings {
  /** The name of one of the controller's presets. */
  readonly preset?: string;
  /** The tile size to scale the character and the view to, where the art is larger than the level's cells. */
  readonly scale?: number;
  /** Tuning fields laid over the preset, in this level's pixels. */
  readonly tuning?: Readonly<Record<string, number | boolean | string>>;
  /** The names of the abilities that the player has. */
  readonly abilities?: readonly string[];
  /** Anything else, for your own game: a title, a theme, a par time. */
  readonly properties?: Readonly<Record<string, Json>>;
}

/** A piece of an image. */
export interface ArtTile extends Rect {
  /** An index into `MapArt.images`. */
  readonly image: number;
  /** In a tile layer: how far it is drawn from the bottom left of its cell. */
  readonly offset?: Point;
  /** In a tile layer: the size it is drawn at, when that is not its own. */
  readonly size?: { readonly width: number; readonly height: number };
  /** For an animated tile: the pieces that show in its place, in turn, each for `duration` milliseconds. */
  readonly frames?: readonly (Rect & { readonly image: number; readonly duration: number })[];
}

/** A tile drawn into a box. The box is then turned about its top left corner. */
export interface ArtSprite extends Rect {
  /** Written as a cell of an `ArtLayer` is. */
  readonly tile: number;
  /** Degrees clockwise. */
  readonly rotation?: number;
  readonly opacity?: number;
  /** The index of the entity that this pictures: it is gone when that is. */
  readonly entity?: number;
  /** The index of the platform that this pictures: it moves with it. */
  readonly platform?: number;
}

/** One visible layer of an imported map: a grid of tiles, then free sprites. */
export interface ArtLayer {
  readonly name: string;
  /** It is drawn in front of the characters. */
  readonly foreground?: boolean;
  readonly opacity?: number;
  /** A colour that multiplies the layer, as `#rrggbb`. */
  readonly tint?: string;
  /** It is drawn shifted by (middle of the view − `parallaxOrigin`) × (1 − `parallax`). */
  readonly parallax?: Point;
  /** Whether its sprites repeat without end along each axis. */
  readonly repeat?: { readonly x: boolean; readonly y: boolean };
  readonly grid?: Point & {
    readonly cellWidth: number;
    readonly cellHeight: number;
    readonly columns: number;
    readonly rows: number;
    /** Row by row: 0 for nothing, or 8 × (index in `tiles` + 1), plus 1 to flip x, 2 to flip y, 4 to swap them first. */
    readonly cells: readonly number[];
  };
  readonly sprites?: readonly ArtSprite[];
}

/** The pictures of an imported map. They have no part in collision. */
export interface MapArt {
  /** Paths from the map's folder, and the colour in each, if any, that stands for see-through. */
  readonly images: readonly { readonly path: string; readonly transparent?: string }[];
  readonly tiles: readonly ArtTile[];
  /** Back to front. */
  readonly layers: readonly ArtLayer[];
  /** As `#rrggbb`. */
  readonly background?: string;
  readonly parallaxOrigin?: Point;
}

/** Something that the importer decided, and how to overrule it. */
export interface Guess {
  /** The key of the `mapping` option that overrides it, such as `layer:Ground`. */
  readonly key: string;
  readonly role: string;
  /** Why, in words. */
  readonly reason: string;
}

/** What a level was read from. */
export interface LevelSource {
  readonly format: 'text' | 'tiled' | 'ldtk';
  /** The file's own layers in its own order, each with its number of non-empty cells or of objects. */
  readonly layers: readonly { readonly name: string; readonly count: number }[];
  readonly guesses: readonly Guess[];
  /** What was odd but no reason to refuse the file. Each names its place. Every reader sets it. */
  readonly warnings?: readonly string[];
  /** What a mapping decided in this level, in the place of a guess. */
  readonly mapped?: readonly Guess[];
}

/** A level with all that its file holds beside collision. It is plain JSON, and any `Level` is one. */
export interface LevelDocument extends Level {
  readonly settings?: LevelSettings;
  /**
   * Art layers drawn in characters, by name (`background`, `foreground`, …): one string a row and one character a
   * cell, `.` for nothing. What a character looks like is up to the renderer.
   */
  readonly decor?: Readonly<Record<string, readonly string[]>>;
  readonly art?: MapArt;
  readonly source?: LevelSource;
}
