import type { Progress } from '@surefoot/levels/solver';
import { element, setText } from '../play/dom.js';

export const count = (number: number): string => number.toLocaleString('en-US');

/** A bar and a line of words that follow a check. */
export function progressMeter(): { readonly parts: HTMLElement[]; readonly show: (progress: Progress) => void } {
  const bar = Object.assign(document.createElement('progress'), { ariaLabel: 'Progress of the check' });
  const status = element('p', 'note', 'Starting...');
  const show = ({ reached, targets, states, ticks, budget }: Progress): void => {
    // The search ends when all is reached or the budget is spent, whichever comes first.
    const [found, spent] = [targets > 0 ? reached / targets : 1, Math.min(1, ticks / budget)];
    bar.value = found + (1 - found) * spent;
    const doing = found === 1 ? 'Mapping what is reachable' : `${Math.floor(100 * spent)}% of the budget`;
    setText(status, `Reached ${reached} of ${targets}. ${count(states)} states. ${doing}.`);
  };
  return { parts: [bar, status], show };
}
