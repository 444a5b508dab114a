import { SurefootError } from '@surefoot/controller';
import { LevelError } from '@surefoot/levels';
import { element } from '../play/dom.js';
import type { Session } from '../play/session.js';
import type { OpenTool, ToolHost } from '../shell/tools/tool.js';
import { type Choice, type Imported, importChoice } from './imported.js';
import { Inbox, nameOf } from './pool.js';
import { choosers, report, type Standing } from './report.js';
import './import.css';

// These outlive the dialog, which closes to play and opens again on the next drop.
let imported: Imported | undefined;
const inbox = new Inbox<Choice>();
/** What the card in the game asked for, for the dialog to do when it opens. */
let requested: Choice | undefined;
let removeCard: (() => void) | undefined;

async function choiceFor(files: readonly File[], { subject, session }: ToolHost): Promise<Choice> {
  const isPlayed = session.level === imported?.level && subject !== undefined;
  return { mapping: {}, ...(await inbox.take(files, isPlayed ? imported : undefined)) };
}

/** Keeps the report at hand in a corner of the game, until another level is loaded. */
function showCard(session: Session, shown: Imported, choose: (choice: Choice) => void, open: boolean): void {
  removeCard?.();
  const standing = (): Standing => {
    const { room, player } = session.game;
    return { room: room.name, x: player.position.x - room.place.x, y: player.position.y - room.place.y };
  };
  const parts = report(shown, { choose, open, standing });
  if (!parts.length) return;
  const close = Object.assign(element('button', 'import-close', '×'), { ariaLabel: 'Hide the import report' });
  const card = Object.assign(element('section', 'import-card', close, ...parts), { ariaLabel: 'Imported map' });
  const stop = session.on('loaded', () => session.level !== shown.level && removeCard?.());
  removeCard = () => {
    stop();
    card.remove();
  };
  close.addEventListener('click', removeCard);
  session.hud.element.append(card);
}

function picker(label: string, folder: boolean, take: (files: File[]) => void): HTMLElement[] {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    hidden: true,
    webkitdirectory: folder,
  });
  input.addEventListener('change', () => take([...(input.files ?? [])]));
  const button = element('button', folder ? '' : 'primary', label);
  button.addEventListener('click', () => input.click());
  return [button, input];
}

/** The dialog that takes a Tiled map, an LDtk project or a Surefoot level, and plays it. */
export function open(host: ToolHost): OpenTool {
  let attempt = 0;

  function show(...status: HTMLElement[]): void {
    const pick = (files: File[]) => void (files.length && play(choiceFor(files, host)));
    host.element.replaceChildren(
      element(
        'p',
        '',
        'Drop a Tiled map or world, or an LDtk project, anywhere on the page, with its tilesets and images, or its whole folder.',
      ),
      element('div', 'row', ...picker('Choose files', false, pick), ...picker('Choose a folder', true, pick)),
      ...status,
      element('p', 'note', 'Text and Surefoot levels work too. Your files stay on this computer.'),
    );
  }

  function showProblem(error: unknown, choice: Choice | undefined): void {
    const missing = error instanceof LevelError ? error.missingFile : undefined;
    if (choice) inbox.settle(choice, error);
    if (!(error instanceof LevelError || error instanceof SurefootError)) console.warn(error);
    const message =
      error instanceof LevelError && missing
        ? `${nameOf(error.file ?? '')}: ${error.reason} Drop or choose ${nameOf(missing)} to go on.`
        : error instanceof LevelError || error instanceof SurefootError
          ? error.message
          : 'The files could not be read. Drop or choose them again.';
    const others = choice ? choosers(choice, [], (next) => void play(next)) : [];
    show(Object.assign(element('p', 'problem', message), { role: 'alert' }), ...others);
  }

  async function play(coming: Choice | Promise<Choice>): Promise<void> {
    const own = ++attempt;
    let choice: Choice | undefined;
    show(Object.assign(element('p', '', 'Reading…'), { role: 'status' }));
    try {
      choice = await coming;
      const read = await importChoice(choice);
      if (own !== attempt) return;
      const correcting =
        imported?.pool === read.pool && imported.path === read.path && imported.mapping !== read.mapping;
      host.play(read.level, read.options);
      imported = read;
      const choose = (next: Choice) => {
        requested = next;
        host.open('import');
      };
      showCard(host.session, read, choose, correcting);
    } catch (error) {
      if (own === attempt) showProblem(error, choice);
    }
  }

  const last = imported;
  if (host.files?.length) void play(choiceFor(host.files, host));
  else if (requested) void play(requested);
  else if (last) {
    const again = element('button', '', `Play ${last.level.name}`);
    again.addEventListener('click', () => void play(last));
    show(element('div', 'import-report', again, ...report(last, { choose: (next) => void play(next), open: true })));
  } else show();
  requested = undefined;
  return {
    takeFiles: (files) => void play(choiceFor(files, host)),
    dispose() {
      attempt++;
      inbox.stopWaiting();
    },
  };
}
