import { setText } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import { warningsOf } from '../model/problems.js';
import type { Workbench } from '../tools/workbench.js';
import { group, type Part, pressable } from './part.js';

/** On a small screen only one of the two side panels shows. These buttons choose which. */
export function sideTabs(bench: Workbench, root: HTMLElement): Part {
  const tab = (side: 'left' | 'right', label: string): Part =>
    pressable(
      button(label, () => bench.choose({ side })),
      () => bench.choices.side === side,
    );
  const [palette, level] = [tab('left', 'Palette'), tab('right', 'Level')];
  const tabs = group('div', 'editor-tabs', palette, level);
  return {
    element: tabs.element,
    refresh() {
      root.dataset.side = bench.choices.side;
      setText(level.element, warningsOf(bench.level).length > 0 ? 'Level (!)' : 'Level');
      tabs.refresh?.();
    },
  };
}
