import { element } from '../play/dom.js';
import { cssOf, grades } from './ways.js';
import './legend.css';

export const windowNote = "A jump's colour is its window: for how many ticks in a row a press succeeds.";

/** What the colours of the graph mean. */
export function legend(): HTMLElement {
  const entries = Object.values(grades).map(({ color, label }) => {
    const mark = Object.assign(element('span', '', '● '), { ariaHidden: 'true' });
    mark.style.color = cssOf(color);
    return element('span', '', mark, label);
  });
  return element('p', 'graph-legend', ...entries);
}
