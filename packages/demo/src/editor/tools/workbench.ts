import { type Point, type Rect, type Shape, type Surface, tileShape } from '@surefoot/controller';
import type { EditedLevel } from '../model/edited-level.js';
import type { Cell } from '../model/grid.js';
import type { Layer, Outline } from '../model/sheet.js';
import { shifted, type ThingRef, thingAt, withCopies, withoutThings, withThings } from '../model/things.js';
import { type Brush, brushOf, type Tile, type Turn, turned } from './brush.js';
import { catalog, type Item } from './catalog.js';

export type ToolName = 'paint' | 'rectangle' | 'fill' | 'erase' | 'pick' | 'place' | 'select' | 'watch';

const brushTools: readonly ToolName[] = ['paint', 'rectangle', 'fill'];

/** The designer's choices: none of them is part of the level, or of its history. */
export interface Choices {
  tool: ToolName;
  item: Item;
  selection: readonly ThingRef[];
  /** Indexes into the level's layers. */
  layerIndex: number;
  hiddenLayers: ReadonlySet<number>;
  showsCollision: boolean;
  showsGrid: boolean;
  showsJumps: boolean;
  /** The side panel that shows where there is room for only one. */
  side: 'left' | 'right';
}

function surfaced({ surface: _old, ...shape }: Shape, surface: Surface): Shape {
  return Object.keys(surface).length > 0 ? { ...shape, surface } : shape;
}

/** A level, and the tools as they are set for working on it. It needs no DOM. */
export class Workbench {
  /** Where the pointer is over the level, in world pixels. */
  pointer: Point | undefined;
  /** The box that is being dragged out. */
  marquee: Rect | undefined;
  /** Where the last stroke ended, for a straight line to go on from. */
  strokeEnd: Cell | undefined;
  private current: Choices = {
    tool: 'paint',
    item: catalog[0],
    selection: [],
    layerIndex: 0,
    hiddenLayers: new Set(),
    showsCollision: false,
    showsGrid: true,
    showsJumps: false,
    side: 'left',
  };
  private readonly brushes = new Map<number, Brush>();
  private readonly listeners = new Set<() => void>();
  private lastBrushTool: ToolName = 'paint';

  constructor(readonly level: EditedLevel) {
    this.brushes.set(0, brushOf(tileShape('solid', level.outline.tileSize)));
    level.watch({ settled: () => this.choose({}) });
  }

  get choices(): Readonly<Choices> {
    return this.current;
  }

  get layer(): Layer {
    return this.level.layers[this.current.layerIndex] ?? this.level.layers[0];
  }

  /** Each layer has its own. Until one is chosen it is `#` on decor, and the first tile on art. */
  get brush(): Brush {
    return this.brushes.get(this.current.layerIndex) ?? brushOf(this.layer.kind === 'decor' ? 0x23 : 8);
  }

  get usesBrush(): boolean {
    return brushTools.includes(this.current.tool);
  }

  /** The surface of the collision brush. */
  get surface(): Surface {
    return this.brushes.get(0)?.tiles.find((tile) => typeof tile !== 'number')?.surface ?? {};
  }

  /** The size in px that things are made for. */
  get unit(): number {
    return this.level.outline.settings?.scale ?? this.level.outline.tileSize;
  }

  /** Called after each choice, and each step of the level's history. */
  onChange(listener: () => void): void {
    this.listeners.add(listener);
  }

  choose(changes: Partial<Choices>): void {
    const next = { ...this.current, ...changes };
    if (brushTools.includes(next.tool)) this.lastBrushTool = next.tool;
    const selects = next.tool === 'select' || next.tool === 'place';
    const picks = next.tool === 'select' && Boolean(changes.selection?.length);
    this.current = {
      ...next,
      tool: next.tool === 'watch' && !next.showsJumps ? this.lastBrushTool : next.tool,
      side: picks ? 'right' : next.side,
      selection: selects ? next.selection.filter((ref) => thingAt(this.level.outline, ref)) : [],
    };
    for (const listener of this.listeners) listener();
  }

  /** Shows the layer too, and takes up a tool that works on it. */
  chooseLayer(layerIndex: number): void {
    if (!this.level.layers[layerIndex]) return;
    const { tool, hiddenLayers: hidden } = this.current;
    const isOffLayers = tool === 'select' || tool === 'place' || tool === 'watch';
    const hiddenLayers = hidden.has(layerIndex) ? new Set([...hidden].filter((index) => index !== layerIndex)) : hidden;
    this.choose({ layerIndex, hiddenLayers, tool: isOffLayers ? this.lastBrushTool : tool });
  }

  chooseBrush(brush: Brush): void {
    this.brushes.set(this.current.layerIndex, brush);
    this.choose({ tool: this.lastBrushTool });
  }

  /** A plain shape takes the surface that the brush has. */
  chooseTile(tile: Tile): void {
    const takesSurface = typeof tile !== 'number' && !tile.surface && !tile.hazard && tile.tag !== 'water';
    this.chooseBrush(brushOf(takesSurface ? surfaced(tile, this.surface) : tile));
  }

  chooseSurface(surface: Surface): void {
    const { brush } = this;
    this.chooseBrush({
      ...brush,
      tiles: brush.tiles.map((tile) => (typeof tile === 'number' ? tile : surfaced(tile, surface))),
    });
  }

  turnBrush(turn: Turn): void {
    this.chooseBrush(turned(this.brush, this.layer.kind, turn));
  }

  /** One step of the history that changes anything but cells. */
  edit(outline: Outline, selection = this.current.selection): void {
    this.level.setOutline(outline);
    this.current = { ...this.current, selection };
    this.level.commit();
  }

  deleteSelection(): void {
    this.edit(withoutThings(this.level.outline, this.current.selection), []);
  }

  duplicateSelection(): void {
    const [outline, copies] = withCopies(this.level.outline, this.current.selection, { x: this.unit, y: 0 });
    if (copies.length > 0) this.edit(outline, copies);
  }

  nudgeSelection(by: Point): void {
    this.edit(withThings(this.level.outline, this.current.selection, (thing) => shifted(thing, by)));
  }

  /** Things are known by their places in a list, which an undo can change: the selection then has to go. */
  travel(direction: 'undo' | 'redo'): void {
    const count = ({ entities = [], platforms = [], zones = [] }: Outline) =>
      entities.length + platforms.length + zones.length;
    const before = count(this.level.outline);
    this.level[direction]();
    if (count(this.level.outline) !== before) this.choose({ selection: [] });
  }
}
