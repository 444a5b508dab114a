import { findThings } from './model/things.js';
import type { IconName } from './panels/icons.js';
import type { ToolName, Workbench } from './tools/workbench.js';
import type { Board } from './view/board.js';

/** Something that a key and a button both do. */
export interface Command {
  readonly label: string;
  readonly group: 'Tools' | 'Edit' | 'View' | 'Level';
  /** As `keyOf` spells them. The first is the one that is shown. */
  readonly keys: readonly [string, ...string[]];
  readonly icon?: IconName;
  readonly repeats?: boolean;
  readonly isOn?: () => boolean;
  readonly isEnabled?: () => boolean;
  readonly run: () => void;
}

/** What the commands do beyond the level and its view. */
export interface Actions {
  open(): void;
  save(): void;
  play(fromCursor: boolean): void;
  check(): void;
  help(): void;
  exit(): void;
}

/** Such as `Ctrl+Shift+Z`. Command counts as Ctrl, and a letter of another alphabet as the Latin one on its key. */
export function keyOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const physical = /^Digit\d$/.test(code) || (code.startsWith('Key') && /^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key));
  const name = physical ? code.slice(-1) : key.length === 1 ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${shiftKey && /^[A-Z]$/.test(name) ? 'Shift+' : ''}${name}`;
}

export type Commands = ReturnType<typeof commandsFor>;

export function commandsFor(bench: Workbench, { viewport }: Board, actions: Actions) {
  const { level } = bench;
  const command = (
    group: Command['group'],
    label: string,
    keys: Command['keys'],
    run: () => void,
    more: Partial<Command> = {},
  ): Command => ({ group, label, keys, run, ...more });
  const tool = (name: ToolName & IconName, label: string, key: string): Command =>
    command('Tools', label, [key], () => bench.choose({ tool: name }), {
      icon: name,
      isOn: () => bench.choices.tool === name,
    });
  const shows = (
    key: 'showsGrid' | 'showsCollision' | 'showsJumps',
    label: string,
    letter: string,
    icon: IconName,
  ): Command =>
    command('View', label, [letter], () => bench.choose({ [key]: !bench.choices[key] }), {
      icon,
      isOn: () => bench.choices[key],
    });
  const selectAll = (): void => bench.choose({ tool: 'select', selection: findThings(level.outline, () => true) });
  return {
    paint: tool('paint', 'Paint', 'B'),
    rectangle: tool('rectangle', 'Rectangle', 'R'),
    fill: tool('fill', 'Fill', 'F'),
    erase: tool('erase', 'Erase', 'E'),
    pick: tool('pick', 'Pick', 'I'),
    place: tool('place', 'Place things', 'T'),
    select: tool('select', 'Select things', 'V'),
    watch: command('Tools', 'Watch a jump', ['W'], () => bench.choose({ tool: 'watch', showsJumps: true }), {
      icon: 'eye',
      isOn: () => bench.choices.tool === 'watch',
    }),
    flipX: command('Tools', 'Flip sideways', ['X'], () => bench.turnBrush('flipX'), { icon: 'flipX' }),
    flipY: command('Tools', 'Flip upside down', ['Y'], () => bench.turnBrush('flipY'), { icon: 'flipY' }),
    turn: command('Tools', 'Turn', ['Z'], () => bench.turnBrush('turn'), { icon: 'turn' }),
    undo: command('Edit', 'Undo', ['Ctrl+Z'], () => bench.travel('undo'), {
      icon: 'undo',
      repeats: true,
      isEnabled: () => level.canUndo,
    }),
    redo: command('Edit', 'Redo', ['Ctrl+Y', 'Ctrl+Shift+Z'], () => bench.travel('redo'), {
      icon: 'redo',
      repeats: true,
      isEnabled: () => level.canRedo,
    }),
    selectAll: command('Edit', 'Select all things', ['Ctrl+A'], selectAll),
    duplicate: command('Edit', 'Duplicate', ['Ctrl+D'], () => bench.duplicateSelection()),
    remove: command('Edit', 'Delete', ['Delete', 'Backspace'], () => bench.deleteSelection()),
    showCollision: shows('showsCollision', 'Show collision', 'C', 'collision'),
    showGrid: shows('showsGrid', 'Show the grid', 'G', 'grid'),
    showJumps: shows('showsJumps', 'Show jumps', 'J', 'jumps'),
    zoomOut: command('View', 'Zoom out', ['-', '_'], () => viewport.stepZoom(-1, bench.pointer), {
      icon: 'zoomOut',
      repeats: true,
    }),
    zoomIn: command('View', 'Zoom in', ['+', '='], () => viewport.stepZoom(1, bench.pointer), {
      icon: 'zoomIn',
      repeats: true,
    }),
    fit: command('View', 'Show the whole level', ['0'], () => viewport.fit(), { icon: 'fit' }),
    playHere: command('Level', 'Play from the cursor', ['P'], () => actions.play(true)),
    play: command('Level', 'Play', ['Shift+P'], () => actions.play(false), { icon: 'play' }),
    check: command('Level', 'Check', ['K'], actions.check, { icon: 'check' }),
    open: command('Level', 'Open', ['Ctrl+O'], actions.open),
    save: command('Level', 'Save', ['Ctrl+S'], actions.save),
    exit: command('Level', 'Exit', ['Escape'], actions.exit, { icon: 'back' }),
    help: command('Level', 'Shortcuts', ['?', 'F1'], actions.help),
  };
}
