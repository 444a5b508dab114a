import { group, type Part } from './part.js';

/** A grid of buttons that is one stop for Tab. The arrows move within it. */
export function swatchGrid(parts: readonly Part[]): Part {
  const grid = group('div', 'editor-swatches', ...parts);
  const buttons = parts.map(({ element }) => element);
  const stopAt = (stop: EventTarget | null | undefined): void => {
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  stopAt(buttons[0]);
  grid.element.addEventListener('focusin', ({ target }) => stopAt(target));
  grid.element.addEventListener('keydown', (event) => {
    const columns = getComputedStyle(grid.element).gridTemplateColumns.split(' ').length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const from = buttons.indexOf(event.target as HTMLElement);
    buttons[Math.min(buttons.length - 1, from + step)]?.focus();
  });
  return grid;
}
