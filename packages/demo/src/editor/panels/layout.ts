import { element, setText } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import type { Commands } from '../commands.js';
import type { Draft } from '../draft/draft.js';
import { withAbility } from '../model/abilities.js';
import { cellAt, indexOf } from '../model/grid.js';
import { type Warning, warningsOf } from '../model/problems.js';
import type { ToolName, Workbench } from '../tools/workbench.js';
import type { Board } from '../view/board.js';
import { commandButton } from './command-buttons.js';
import { pendingField } from './fields.js';
import { levelSettings } from './level-settings.js';
import { layerList, type PaletteActions, thingPalette, tilePalette } from './palette.js';
import { group, type Part, rebuilt } from './part.js';
import { selectionPanel } from './selection.js';
import { sideTabs } from './side-tabs.js';

/** What the page is made of. */
export interface Pieces extends Omit<PaletteActions, 'turns'> {
  readonly bench: Workbench;
  readonly board: Board;
  readonly draft: Draft;
  readonly commands: Commands;
  readonly notices: HTMLElement;
  readonly check: HTMLElement;
  readonly jumps: Part;
  /** Where dialogs open. */
  readonly root: HTMLElement;
}

const hints: Readonly<Record<ToolName, string>> = {
  paint: 'Drag to paint. The right button erases, Alt picks, and Shift draws a line.',
  rectangle: 'Drag out a rectangle. The right button clears one.',
  fill: 'Click to fill cells that are alike. The right button clears them.',
  erase: 'Drag to erase on this layer.',
  pick: 'Click a tile, or drag over a block, to paint with it.',
  place: 'Click to place, or drag out a box or a trail of coins. The right button removes.',
  select: 'Drag a thing, its handles or its path. Drag over empty space to select several.',
  watch: 'Click a line or a trap to watch it in the game.',
};

const keyHint =
  'The arrows move the cursor. Enter uses the tool, and drags while it is held. Esc puts the cursor away.';

function text(tag: string, className: string, words: () => string): Part {
  const made = element(tag, className);
  return { element: made, refresh: () => setText(made, words()) };
}

/** Says whether all that is on the screen would outlive the page. */
function draftNote({ draft, root }: Pieces): Part {
  const note = text('small', '', () => {
    if (pendingField()) return 'Typing: not kept yet';
    return draft.status !== 'kept' ? 'Draft not kept' : draft.edited ? 'Draft kept' : '';
  });
  for (const type of ['input', 'keyup', 'focusout']) root.addEventListener(type, () => note.refresh?.());
  return note;
}

function topBar(pieces: Pieces): Part {
  const { bench, commands } = pieces;
  return group(
    'header',
    'editor-bar',
    commandButton(commands.exit, 'label'),
    group(
      'div',
      'editor-title',
      text('h1', '', () => bench.level.outline.name),
      draftNote(pieces),
    ),
    commandButton(commands.undo, 'icon'),
    commandButton(commands.redo, 'icon'),
    ...[commands.open, commands.save, commands.help, commands.check].map((command) => commandButton(command, 'label')),
    commandButton(commands.play, 'label', 'primary'),
  );
}

function statusBar({ bench, board, commands, root }: Pieces): Part {
  const place = text('span', 'editor-place', () => {
    const { grid } = bench.layer;
    const cell = bench.pointer && cellAt(grid, bench.pointer);
    return cell && indexOf(grid, cell.column, cell.row) >= 0 ? `${cell.column}, ${cell.row}` : '';
  });
  const zoom = text('span', 'editor-zoom', () => `${Math.round(board.viewport.zoom * 100)}%`);
  const hint = text('span', 'editor-hint', () => (board.pointers.keyCursor.at ? keyHint : hints[bench.choices.tool]));
  board.onMove = () => [hint, place, zoom].forEach((part) => part.refresh?.());
  return group(
    'footer',
    'editor-status',
    sideTabs(bench, root),
    hint,
    element('span', 'editor-tip', element('kbd', '', 'P'), ' plays from the cursor'),
    place,
    commandButton(commands.zoomOut, 'icon'),
    zoom,
    ...[commands.zoomIn, commands.fit].map((command) => commandButton(command, 'icon')),
  );
}

function warningList(bench: Workbench): Part {
  const line = ({ warning, ability }: Warning): HTMLElement => {
    const give = (name: string) => button('Turn it on', () => bench.edit(withAbility(bench.level.outline, name, true)));
    return element('div', 'editor-warning', element('p', '', warning), ...(ability ? [give(ability)] : []));
  };
  return rebuilt(
    () => warningsOf(bench.level).map(({ warning }) => warning),
    () => group('div', 'editor-slot', ...warningsOf(bench.level).map(line)),
  );
}

/** The whole page. */
export function layOut(pieces: Pieces): Part {
  const { bench, board, commands } = pieces;
  const { paint, rectangle, fill, erase, pick, place, select, watch, showCollision, showGrid, showJumps } = commands;
  const rail = group(
    'nav',
    'editor-rail',
    ...[paint, rectangle, fill, erase, pick, place, select, watch].map((command) => commandButton(command, 'keyed')),
    element('hr', ''),
    ...[showCollision, showGrid, showJumps].map((command) => commandButton(command, 'keyed')),
  );
  Object.assign(rail.element, { role: 'toolbar', ariaLabel: 'Tools' });
  const turns = (): Part[] =>
    [commands.flipX, commands.flipY, commands.turn].map((command) => commandButton(command, 'keyed'));
  const actions = (): Part =>
    group('div', 'editor-row', commandButton(commands.duplicate, 'label'), commandButton(commands.remove, 'label'));
  const settings = levelSettings(bench, pieces.root);
  const selection = selectionPanel(bench, actions);
  return group(
    'div',
    'editor-layout',
    topBar(pieces),
    rail,
    group(
      'aside',
      'editor-left',
      layerList(bench),
      thingPalette(bench),
      tilePalette(bench, board.swatches, { ...pieces, turns }),
    ),
    group('div', 'editor-middle', board.element, pieces.notices, board.minimap.element),
    group('aside', 'editor-right', warningList(bench), pieces.check, selection, pieces.jumps, settings),
    statusBar(pieces),
  );
}
