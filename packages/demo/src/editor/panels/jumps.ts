import type { Point } from '@surefoot/controller';
import type { LevelDocument } from '@surefoot/levels';
import { demoAbilities } from '../../import/abilities.js';
import { element, setText } from '../../play/dom.js';
import { middleOf } from '../../render/view.js';
import { button } from '../../shell/menu/widgets.js';
import { checkJumps } from '../../solve/check.js';
import { legend, windowNote } from '../../solve/legend.js';
import { graphSummary, troublesOf, type Way, wayAt } from '../../solve/ways.js';
import { LiveGraph } from '../model/live-graph.js';
import type { Workbench } from '../tools/workbench.js';
import type { Board } from '../view/board.js';
import { drawChosenWay, drawWays } from '../view/graph.js';
import type { Pencil } from '../view/pencil.js';
import { handleReach } from '../view/pointers.js';
import { group, iconButton, type Part, rebuilt, section } from './part.js';

/** Draws the jump graph over the level while it is edited, and lists its traps and tight jumps beside it. */
export class JumpsPanel implements Part {
  readonly element: HTMLElement;
  private readonly graph: LiveGraph;
  private readonly part: Part;

  constructor(
    private readonly bench: Workbench,
    private readonly board: Board,
    private readonly watch: (level: LevelDocument, way: Way) => void,
  ) {
    this.graph = new LiveGraph(bench.level, {
      search: (level) => checkJumps(level, demoAbilities(level)),
      isBusy: () => board.hand.busy,
      onChange: () => {
        this.part.refresh?.();
        board.redraw();
      },
    });
    this.part = rebuilt(
      () => [bench.choices.showsJumps],
      () => (bench.choices.showsJumps ? this.contents() : undefined),
    );
    this.element = this.part.element;
    board.overlays.add((pencil) => this.draw(pencil));
    board.hand.onWatch = (press) => this.play(this.wayAt(press, press.reach));
  }

  refresh(): void {
    this.graph.follow(this.bench.choices.showsJumps);
    this.part.refresh?.();
  }

  dispose(): void {
    this.graph.follow(false);
  }

  private contents(): Part {
    const { graph } = this;
    const status = Object.assign(element('p', ''), { role: 'status' });
    const words = (): string => {
      if (graph.isStale) return 'Working out the jumps…';
      return graph.found ? graphSummary(graph.found.ways, graph.found.checked) : `No graph. ${graph.problem}`;
    };
    const troubles = (): Part | undefined => {
      const rows = troublesOf(graph.found?.ways ?? []).map((way) => this.row(way));
      return rows.length > 0 ? group('div', 'editor-missed', ...rows) : undefined;
    };
    return section(
      'Jumps',
      { element: status, refresh: () => setText(status, words()) },
      rebuilt(() => [graph.found], troubles),
      legend(),
      element('p', 'editor-note', `${windowNote} Press W and click a line or a trap to watch it.`),
    );
  }

  private row(way: Way): Part {
    const play = iconButton('play', `Watch: ${way.name}`, () => this.play(way));
    const show = button(way.name, () => this.board.viewport.centreOn(middleOf(way.box)));
    return {
      element: element('div', 'editor-way', show, play),
      refresh: () => void play.toggleAttribute('disabled', this.graph.isStale),
    };
  }

  private wayAt(point: Point, reach: number): Way | undefined {
    const { found, isStale } = this.graph;
    return found && !isStale ? wayAt(found.ways, point, reach) : undefined;
  }

  private play(way: Way | undefined): void {
    if (way) this.watch(this.graph.found!.level, way);
  }

  private draw(pencil: Pencil): void {
    const { choices, pointer, level } = this.bench;
    const { found, isStale } = this.graph;
    if (!choices.showsJumps || !found) return;
    // On the dimmed level the lines show against any sky.
    pencil.fill(level.bounds, '#14101f50');
    pencil.context.globalAlpha = isStale ? 0.35 : 1;
    drawWays(pencil, found.ways);
    pencil.context.globalAlpha = 1;
    if (!pointer || choices.tool !== 'watch') return;
    const way = this.wayAt(pointer, handleReach / this.board.viewport.scale);
    if (way) drawChosenWay(pencil, way, pointer);
  }
}
