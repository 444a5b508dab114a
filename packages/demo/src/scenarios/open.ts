import { type Scenario, scenarios, Showing } from '@surefoot/scenarios';
import { element, setText } from '../play/dom.js';
import { button, problem, withAttributes } from '../shell/menu/widgets.js';
import type { OpenTool, ToolHost } from '../shell/tools/tool.js';
import './scenarios.css';

function verdictOf({ faults, tick, ticks }: Showing): string {
  if (!faults) return `Tick ${tick} of ${ticks}`;
  return faults.length ? `Not as expected. ${faults.join('. ')}.` : 'As expected';
}

/** Plays a scenario under a caption. Returns the function that takes the caption away. */
function show(host: ToolHost, scenario: Scenario): () => void {
  const { session } = host;
  const showing = new Showing(scenario);
  const verdict = element('p', 'verdict');
  const words = element('div', '', element('h2', '', scenario.title), element('p', '', scenario.result));
  const caption = withAttributes(element('section', 'scenario', words, verdict), { 'aria-label': 'Scenario' });
  host.preview(showing.game.level, { game: showing.game }, () => showing.next());
  session.renderer.stage.frame.append(caption);
  const stop = session.on('frame', () => {
    const judged = session.driven && showing.faults;
    setText(verdict, session.driven ? verdictOf(showing) : 'You have the controls');
    verdict.className = judged ? `verdict ${judged.length ? 'failed' : 'passed'}` : 'verdict';
  });
  return () => {
    stop();
    caption.remove();
  };
}

/** Lists the scenarios, and plays the one that is picked or named in the address. */
export function open(host: ToolHost): OpenTool {
  const { argument } = host;
  const named = Object.values(scenarios)
    .flat()
    .find(({ name }) => name === argument);
  let hide: (() => void) | undefined;
  const end = (): void => {
    hide?.();
    host.setArgument('');
  };
  const play = (scenario: Scenario): void => {
    end();
    hide = show(host, scenario);
    host.setArgument(scenario.name);
  };

  const unknown = problem(argument && !named ? `No scenario is called "${argument}".` : undefined);
  const intro = 'Moves that controllers often get wrong. The tests run these too.';
  host.element.classList.add('scenarios');
  host.element.append(unknown ?? element('p', 'note', intro));
  for (const [heading, group] of Object.entries(scenarios)) {
    const buttons = group.map((it) =>
      withAttributes(
        button(it.title, () => play(it)),
        { title: `?scenario=${it.name}` },
      ),
    );
    host.element.append(element('h3', '', heading), ...buttons);
  }
  if (named) play(named);
  return { resume: end, dispose: end };
}
