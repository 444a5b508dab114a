import { type ActorRefFrom, assign, createActor, emit, not, setup } from 'xstate';
import type { Slot } from '../saves/files.js';

/** What the machine asks of the rest of the game. */
export interface AppWorld {
  /** The levels, in the order of play. */
  readonly levels: readonly string[];
  /** Whether there is nothing in any save file. */
  isNewPlayer(): boolean;
  statusOf(slot: Slot): 'empty' | 'ok' | 'damaged' | 'newer';
  isUnlocked(slot: Slot, level: string): boolean;
  erase(slot: Slot): void;
  /** Starts a level. With no slot, nothing is saved. */
  startLevel(level: string, slot: Slot | undefined): void;
  restartLevel(): void;
  /** Starts the clock again, if a tool has stopped it. */
  resumeLevel(): void;
  /** Lets the autopilot play, unless it is playing already. */
  startAutopilot(): void;
}

export interface AppContext {
  /** The save file in use. */
  readonly slot: Slot | undefined;
  /** The shipped level that is being played, or was last. Undefined for a level that a tool brought. */
  readonly level: string | undefined;
}

export type AppEvent =
  | { readonly type: 'start' | 'back' | 'pause' | 'restart' | 'finish' | 'next' | 'quit' | 'settings' | 'debug' }
  | { readonly type: 'files' | 'confirm' }
  /** A tool has rewound, stepped or resumed the level behind a card. */
  | { readonly type: 'uncover' }
  /** The file in use was deleted in another tab. */
  | { readonly type: 'loseFile' }
  | { readonly type: 'chooseFile' | 'deleteFile'; readonly slot: Slot }
  | { readonly type: 'chooseLevel' | 'followLink'; readonly level: string }
  | { readonly type: 'openTool' | 'closeTool' | 'preview' | 'playOwnLevel' };

/**
 * Work that makes games. It is emitted, to be done once the transition is over: a game builds machines of its own,
 * and XState warns of each one that is built inside an action.
 */
type Order =
  | ({ readonly type: 'startLevel' } & AppContext)
  | { readonly type: 'restartLevel' }
  | { readonly type: 'resumeLevel' }
  | { readonly type: 'startAutopilot' };

/** The screens of the demo, and every way from one to another. */
function createAppMachine(world: AppWorld) {
  const levelAfter = (level: string | undefined): string | undefined =>
    level === undefined ? undefined : world.levels[world.levels.indexOf(level) + 1];

  return setup({
    types: { context: {} as AppContext, events: {} as AppEvent, emitted: {} as Order },
    guards: {
      isNewPlayer: () => world.isNewPlayer(),
      fileIsEmpty: ({ event }) => 'slot' in event && world.statusOf(event.slot) === 'empty',
      fileIsReadable: ({ event }) => 'slot' in event && world.statusOf(event.slot) === 'ok',
      levelIsUnlocked: ({ context: { slot }, event }) =>
        'level' in event && slot !== undefined && world.isUnlocked(slot, event.level),
      levelExists: ({ event }) => 'level' in event && world.levels.includes(event.level),
      hasNextLevel: ({ context }) => levelAfter(context.level) !== undefined,
      hasFile: ({ context }) => context.slot !== undefined,
    },
    actions: {
      takeFile: assign({ slot: ({ event }) => ('slot' in event ? event.slot : 1), level: undefined }),
      leaveFile: assign({ slot: undefined, level: undefined }),
      loseFile: assign({ slot: undefined }),
      takeLevel: assign({ level: ({ event }) => ('level' in event ? event.level : world.levels[0]) }),
      advance: assign({ level: ({ context }) => levelAfter(context.level) }),
      startLevel: emit(({ context }) => ({ type: 'startLevel' as const, ...context })),
      eraseFile: ({ context: { slot } }) => {
        if (slot !== undefined) world.erase(slot);
      },
      restartLevel: emit({ type: 'restartLevel' }),
      resumeLevel: emit({ type: 'resumeLevel' }),
      startAutopilot: emit({ type: 'startAutopilot' }),
    },
  }).createMachine({
    id: 'app',
    context: { slot: undefined, level: undefined },
    initial: 'game',
    on: { loseFile: { actions: 'loseFile' } },
    states: {
      game: {
        initial: 'title',
        on: { settings: 'options', debug: 'debug', openTool: 'tool' },
        states: {
          title: {
            entry: ['leaveFile', 'startAutopilot'],
            on: {
              start: [
                { guard: 'isNewPlayer', target: 'playing', actions: ['takeFile', 'takeLevel', 'startLevel'] },
                { target: 'files' },
              ],
              files: 'files',
              followLink: { guard: 'levelExists', target: 'playing', actions: ['takeLevel', 'startLevel'] },
            },
          },
          files: {
            entry: 'leaveFile',
            on: {
              chooseFile: [
                { guard: 'fileIsEmpty', target: 'playing', actions: ['takeFile', 'takeLevel', 'startLevel'] },
                { guard: 'fileIsReadable', target: 'levels', actions: 'takeFile' },
              ],
              deleteFile: { target: 'deleting', actions: 'takeFile' },
              back: 'title',
            },
          },
          deleting: {
            on: { confirm: { target: 'files', actions: 'eraseFile' }, back: 'files', loseFile: 'files' },
          },
          levels: {
            entry: 'startAutopilot',
            always: { guard: not('hasFile'), target: 'files' },
            on: {
              chooseLevel: { guard: 'levelIsUnlocked', target: 'playing', actions: ['takeLevel', 'startLevel'] },
              back: 'files',
            },
          },
          playing: { on: { pause: 'paused', finish: 'results' } },
          paused: {
            on: {
              back: { target: 'playing', actions: 'resumeLevel' },
              uncover: 'playing',
              restart: { target: 'playing', actions: 'restartLevel' },
              quit: [{ guard: 'hasFile', target: 'levels' }, { target: 'title' }],
            },
          },
          results: {
            on: {
              uncover: 'playing',
              next: { guard: 'hasNextLevel', target: 'playing', actions: ['advance', 'startLevel'] },
              restart: { target: 'playing', actions: 'restartLevel' },
              quit: [{ guard: 'hasFile', target: 'levels' }, { target: 'title' }],
            },
          },
          last: { type: 'history' },
        },
      },
      options: {
        initial: 'settings',
        on: { openTool: 'tool' },
        states: {
          settings: { on: { back: '#app.game.last', debug: 'debug' } },
          debug: { on: { back: 'settings' } },
        },
      },
      debug: { on: { back: 'game.last', openTool: 'tool' } },
      tool: {
        initial: 'open',
        on: {
          closeTool: 'game.last',
          openTool: '.open',
          playOwnLevel: { target: 'game.playing', actions: 'leaveFile' },
        },
        states: {
          open: { on: { preview: 'previewing' } },
          previewing: { on: { back: 'open', pause: 'open' } },
        },
      },
    },
  });
}

export type AppActor = ActorRefFrom<ReturnType<typeof createAppMachine>>;

/** The machine's actor, joined to the world and not yet started. */
export function createAppActor(world: AppWorld): AppActor {
  const app = createActor(createAppMachine(world));
  app.on('startLevel', ({ level, slot }) => {
    if (level !== undefined) world.startLevel(level, slot);
  });
  app.on('restartLevel', () => world.restartLevel());
  app.on('resumeLevel', () => world.resumeLevel());
  app.on('startAutopilot', () => world.startAutopilot());
  return app;
}

/** The leaf states. */
export type ScreenName =
  | 'title'
  | 'files'
  | 'deleting'
  | 'levels'
  | 'playing'
  | 'paused'
  | 'results'
  | 'settings'
  | 'debug'
  | 'open'
  | 'previewing';

export function screenOf(app: AppActor): ScreenName {
  const { value } = app.getSnapshot();
  return typeof value === 'string' ? value : (Object.values(value)[0] as ScreenName);
}

/** The screen of the game itself, which the settings, the debug page and the tools lie over and go back to. */
export function screenUnder(app: AppActor): ScreenName {
  const snapshot = app.getSnapshot();
  return snapshot.matches('game') ? screenOf(app) : (snapshot.historyValue['app.game.last']?.[0]?.key as ScreenName);
}

/** How many steps back the title is. The step back from a level is its pause menu, and from there the way out. */
export function depthOf(app: AppActor): number {
  const snapshot = app.getSnapshot();
  const card = snapshot.context.slot ? 3 : 1;
  const depths: Partial<Record<ScreenName, number>> = {
    files: 1,
    deleting: 2,
    levels: 2,
    paused: card,
    results: card,
    playing: card + 1,
  };
  const isTwoOver = snapshot.matches({ options: 'debug' }) || snapshot.matches({ tool: 'previewing' });
  return (depths[screenUnder(app)] ?? 0) + (snapshot.matches('game') ? 0 : isTwoOver ? 2 : 1);
}

/** Whether a screen shows a level with no menu over it. */
export const isInLevel = (screen: ScreenName): boolean => screen === 'playing' || screen === 'previewing';
