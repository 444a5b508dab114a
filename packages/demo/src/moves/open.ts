import { parseAscii } from '@surefoot/levels';
import { element } from '../play/dom.js';
import { button, problem } from '../shell/menu/widgets.js';
import type { ToolHost } from '../shell/tools/tool.js';
import { type Yard, yards } from './yards.js';

/** Lists the moves, and plays the one that is picked or named in the address. */
export function open(host: ToolHost): void {
  const { argument = '' } = host;
  const play = (name: string, { level }: Yard): void => {
    host.setArgument(name);
    host.play(parseAscii(level));
  };
  const named = Object.hasOwn(yards, argument) ? yards[argument] : undefined;
  if (named) return play(argument, named);
  host.element.classList.add('stack');
  host.element.append(
    problem(argument ? `No move is called "${argument}".` : undefined) ??
      element('p', 'note', 'Each move has a small level of its own.'),
    ...Object.entries(yards).map(([name, yard]) => button(yard.label, () => play(name, yard))),
  );
}
