import type { LevelDocument } from '@surefoot/levels';
import type { AnyActorRef } from 'xstate';
import type { Driver, Session } from '../../play/session.js';
import type { LoadOptions } from '../../play/setup.js';

/** A level, and how to play it. */
export interface Playable {
  readonly level: LevelDocument;
  readonly options?: LoadOptions;
}

/** What a tool is opened with. */
export interface ToolRequest {
  /** The level to work on, with the player's choice of feel in its options. Undefined when no level was being played. */
  readonly subject?: Playable;
  /** The whole world, from its start, if `subject` is a room of one. */
  readonly world?: Playable;
  /** Files that were dropped on the page. */
  readonly files?: readonly File[];
  /** The value of the tool's URL parameter, when that opened it: `'x'` for `?scenario=x`, `''` for `?edit`. */
  readonly argument?: string;
}

/** What the game offers to an open tool. */
export interface ToolHost extends ToolRequest {
  /** Empty, and the tool's to fill. It is removed when the tool closes. */
  readonly element: HTMLElement;
  readonly session: Session;
  /** The actor of the menus' machine. */
  readonly app: AnyActorRef;
  /** Closes the tool, and plays a level with the usual pause menu and results. No save file is touched. */
  play(level: LevelDocument, options?: LoadOptions): void;
  /**
   * Hides the tool and plays a level, until the pause key, the Back button or `endPreview`. A game that was paused
   * under the tool is put back when the tool closes.
   */
  preview(level: LevelDocument, options?: LoadOptions, driver?: Driver): void;
  endPreview(): void;
  /** Sets the value of the tool's URL parameter, which it gets back as `argument` after a reload. */
  setArgument(argument: string): void;
  /** Closes this tool and opens another. */
  open(name: string, request?: ToolRequest): void;
  /** Goes back to the screen that the tool was opened from. */
  close(): void;
}

/** What the game tells an open tool. */
export interface OpenTool {
  /** A preview has ended, and the tool shows again. */
  resume?(): void;
  /** Files have been dropped on the page while the tool shows. */
  takeFiles?(files: readonly File[]): void;
  /** Asked before anything but the tool itself closes it. One that answers false tells the visitor why. */
  mayClose?(): boolean;
  /** The tool is closing: stop listening and working. */
  dispose?(): void;
}

/** What the module of a tool exports as `open`. */
export type ToolOpener = (host: ToolHost) => OpenTool | void | Promise<OpenTool | void>;

/** A part of the demo that is loaded only when it is asked for. */
export interface Tool {
  readonly name: string;
  /** Its entry in each menu that lists it. */
  readonly menus: { readonly title?: string; readonly pause?: string };
  readonly label: string;
  /**
   * - `dialog`: a card over the game, with `label` as its heading, a Back button and the menus' controls.
   * - `page`: the whole window, with keys and a way out of its own.
   * - `panel`: beside the game, which goes on; it has a button on every screen.
   */
  readonly kind: 'dialog' | 'page' | 'panel';
  /** The URL parameter that opens it. */
  readonly parameter?: string;
  /** The `KeyboardEvent.code` that shows and hides a panel. */
  readonly key?: string;
  /** Whether files that are dropped on the page open it. */
  readonly takesFiles?: boolean;
  readonly load: () => Promise<{ readonly open: ToolOpener }>;
}
