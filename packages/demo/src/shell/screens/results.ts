import { element } from '../../play/dom.js';
import { formatTime } from '../../play/hud.js';
import type { Slot } from '../../saves/files.js';
import { meetsPar, summarize } from '../../saves/progress.js';
import type { Outcome, Unranked } from '../attempt.js';
import { type CatalogLevel, catalog, levelAfter, levelNumbered, openWorld, worlds } from '../catalog.js';
import type { Screen } from '../menu/menus.js';
import { gemRow, picture } from '../menu/pictures.js';
import { box, button, card, note, problem } from '../menu/widgets.js';
import { storageWarning } from '../notices.js';
import type { Shell } from '../shell.js';

const unrankedNotes: Readonly<Record<Unranked, string>> = {
  tuning: 'The feel was changed, so this time is not kept. The level and its gems count.',
  tools: 'A tool had a hand in this run, so this time is not kept. The level and its gems count.',
};

function line(icon: Element, label: string, value: Node | string, praise?: string | false): HTMLElement {
  const term = box(
    'dt',
    '',
    icon,
    label,
    praise !== undefined && praise !== false && element('span', 'praise', praise),
  );
  return element('div', '', term, element('dd', '', value));
}

function tallies(outcome: Outcome, entry: CatalogLevel | undefined): HTMLElement {
  const { time, coins, totalCoins, deaths, before, unranked } = outcome;
  const best = before?.best?.time;
  const isBest = before !== undefined && entry !== undefined && !unranked && time < (best ?? Infinity);
  const underPar = entry !== undefined && !unranked && meetsPar(time, entry);
  const gems = outcome.gems.map((found, gem) => found || (before?.gems.includes(gem) ?? false));
  return box(
    'dl',
    'tallies',
    line(picture('time'), 'Time', formatTime(time), isBest && 'New best!'),
    best !== undefined && line(picture('flag'), isBest ? 'Old best' : 'Best', formatTime(best)),
    entry && line(picture('star', '', underPar), 'Par', formatTime(entry.par), underPar && 'Under par!'),
    totalCoins > 0 && line(picture('coin'), 'Coins', `${coins} / ${totalCoins}`, coins === totalCoins && 'Every one!'),
    gems.length > 0 && line(picture('gem'), 'Gems', gemRow(gems), gems.every(Boolean) && 'All found!'),
    line(picture('deaths'), 'Deaths', String(deaths), deaths === 0 && 'Sure-footed!'),
  );
}

export function resultsScreen({ app, director, files, session }: Shell): Screen {
  const { level } = app.getSnapshot().context;
  const outcome = director.attempt?.outcome;
  const entry = levelNumbered(level);
  const isSpire = level === openWorld.number;
  const next = entry && levelAfter(entry);
  const quit = (): void => app.send({ type: 'quit' });

  function news(slot: Slot | undefined): string | undefined {
    if (isSpire)
      return `You stand on top of the ${openWorld.name}, and saw ${session.game.roomsSeen.length} of its rooms.`;
    if (!slot) return entry && 'This level was played outside a save file, so nothing is saved.';
    const opened = worlds.find(({ levels }) => levels[0] === next);
    if (opened && !outcome?.before?.beaten) return `World ${opened.number}, ${opened.name}, is open!`;
    if (next) return undefined;
    const { percent } = summarize(files.at(slot).value, catalog);
    const rest = percent < 100 ? `You are at ${percent}%: gems and par times make up the rest.` : 'And at 100%, too!';
    return `That was the last level. Thank you for playing! ${rest}`;
  }

  return {
    back: quit,
    draw() {
      // Another tab may delete the file while this shows.
      const { slot } = app.getSnapshot().context;
      return card(
        {
          title: isSpire || (entry && !next) ? 'You made it!' : 'Level clear!',
          className: 'results',
          aside: picture('leapingGoat'),
        },
        element('p', 'subtitle', isSpire ? openWorld.name : `${entry?.number ?? ''} ${session.level.name}`.trim()),
        outcome && tallies(outcome, entry),
        note(news(slot), slot ? 'news' : 'note'),
        note(slot && entry && outcome?.unranked && unrankedNotes[outcome.unranked]),
        problem(slot && storageWarning(files.at(slot), `File ${slot}`)),
        box(
          'div',
          'row',
          next && button('Next level', () => app.send({ type: 'next' }), 'primary'),
          button('Play again', () => app.send({ type: 'restart' })),
          button(slot ? 'Level select' : 'Quit to title', quit, next ? '' : 'primary'),
        ),
      );
    },
  };
}
