import { element } from '../../play/dom.js';
import { screenOf } from '../machine.js';
import type { Screen } from '../menu/menus.js';
import { button, card, withAttributes } from '../menu/widgets.js';
import type { Shell } from '../shell.js';
import { droppedFiles } from './dropped-files.js';
import type { OpenTool, Tool, ToolHost, ToolRequest } from './tool.js';
import { tools } from './tools.js';

interface Visit {
  readonly tool: Tool;
  readonly element: HTMLElement;
  /** The value of its URL parameter. */
  argument: string;
  opened?: OpenTool | void;
}

/** Loads, opens and closes the tools: one dialog or page at a time, and one panel beside it. */
export class Toolbox {
  private visit: Visit | undefined;
  private panel: Visit | undefined;
  /** The tool that last gave the player a level of its own. */
  private giver: Visit | undefined;
  private readonly panelButtons = new Map<Tool, HTMLElement>();

  /** @param onChange Is called when `parameters` may have changed. */
  constructor(
    private readonly shell: Shell,
    private readonly onChange: () => void,
  ) {
    window.addEventListener('keydown', (event) => this.onKey(event));
    window.addEventListener('dragover', (event) => this.onDrag(event));
    window.addEventListener('drop', (event) => this.onDrag(event));
  }

  /** Whether a tool that has the whole window is showing. */
  get coversGame(): boolean {
    return this.visit?.tool.kind === 'page' && !this.visit.element.hidden;
  }

  /** The URL parameters that would open the present tools again, or the tool whose level is being played. */
  parameters(inOwnLevel: boolean): [name: string, value: string][] {
    const visits = [this.visit ?? (inOwnLevel ? this.giver : undefined), this.panel];
    return visits.flatMap((it) => (it?.tool.parameter ? [[it.tool.parameter, it.argument]] : []));
  }

  /** The tools' entries in a menu. */
  buttons(menu: keyof Tool['menus']): HTMLElement[] {
    return tools.flatMap(({ name, menus }) => (menus[menu] ? [button(menus[menu], () => this.open(name))] : []));
  }

  /** The buttons that show and hide the panels. */
  switches(): HTMLElement[] {
    for (const tool of tools.filter(({ kind }) => kind === 'panel')) {
      this.panelButtons.set(
        tool,
        withAttributes(
          button(tool.label, () => this.toggle(tool)),
          { 'aria-pressed': false },
        ),
      );
    }
    return [...this.panelButtons.values()];
  }

  open(name: string, request: ToolRequest = {}): void {
    const tool = tools.find((it) => it.name === name);
    if (!tool) throw new Error(`No tool is named "${name}". Known: ${tools.map((it) => it.name).join(', ')}.`);
    const { app, director } = this.shell;
    const visit: Visit = { tool, element: element('div', `tool-${tool.kind}`), argument: request.argument ?? '' };
    if (tool.kind === 'panel') {
      if (this.panel?.tool === tool) return;
      this.setPanel(visit);
    } else {
      this.dismiss();
      this.visit = visit;
      if (tool.kind === 'page') document.body.append(visit.element);
      // So that closing the tool does not drop the player into a level that is already moving.
      app.send({ type: 'pause' });
      app.send({ type: 'openTool' });
      this.showVisit();
    }
    this.onChange();
    void this.load(visit, { subject: director.subject, world: director.world, ...request });
  }

  /** Leaves the dialog or page. */
  close(): void {
    this.dismiss();
    this.shell.app.send({ type: 'closeTool' });
  }

  /** Leaves the dialog or page, unless it has work that would be lost. */
  askToClose(): void {
    if (this.visit?.opened?.mayClose?.() !== false) this.close();
  }

  /** Shows the dialog or page, or hides it for a preview, as the machine says. */
  showVisit(): void {
    const { visit } = this;
    const { app, menus } = this.shell;
    if (!visit) return;
    const wasHidden = visit.element.hidden === true;
    visit.element.hidden = screenOf(app) === 'previewing';
    const isDialog = visit.tool.kind === 'dialog' && !visit.element.hidden;
    menus.show('tool', isDialog ? this.dialog(visit) : undefined, wasHidden);
    document.body.classList.toggle('covered', this.coversGame);
    if (wasHidden && !visit.element.hidden) visit.opened?.resume?.();
  }

  private dialog({ tool, element: body }: Visit): Screen {
    const back = (): void => this.close();
    const drawn = card({ title: tool.label, className: 'tool', back }, body);
    return { back, draw: () => drawn };
  }

  private toggle(tool: Tool): void {
    if (this.panel?.tool === tool) this.setPanel(undefined);
    else this.open(tool.name);
  }

  private setPanel(visit: Visit | undefined): void {
    const old = this.panel;
    this.panel = visit;
    old?.opened?.dispose?.();
    old?.element.remove();
    if (visit) document.body.append(visit.element);
    for (const [tool, toggle] of this.panelButtons) withAttributes(toggle, { 'aria-pressed': tool === visit?.tool });
    this.onChange();
  }

  private dismiss(): void {
    const { visit } = this;
    this.visit = undefined;
    visit?.opened?.dispose?.();
    visit?.element.remove();
    document.body.classList.remove('covered');
    this.shell.director.restore();
  }

  private isOpen(visit: Visit): boolean {
    return visit === this.visit || visit === this.panel;
  }

  private leave(visit: Visit): void {
    if (visit === this.panel) this.setPanel(undefined);
    else if (visit === this.visit) this.close();
  }

  private async load(visit: Visit, request: ToolRequest): Promise<void> {
    const { tool } = visit;
    const { menus, notices } = this.shell;
    visit.element.append(element('p', 'loading', 'Loading...'));
    let advice = ' Check your connection, and reload the page.';
    try {
      const { open } = await tool.load();
      advice = '';
      if (!this.isOpen(visit)) return;
      visit.element.replaceChildren();
      visit.opened = await open(this.hostFor(visit, request));
      if (!this.isOpen(visit)) visit.opened?.dispose?.();
      else if (tool.kind === 'dialog' && !visit.element.contains(document.activeElement)) menus.focus();
    } catch (error) {
      this.leave(visit);
      notices.warn(
        `"${tool.label}" could not open.${advice || ` ${error instanceof Error ? error.message : String(error)}`}`,
      );
    }
  }

  private hostFor(visit: Visit, request: ToolRequest): ToolHost {
    const { app, session, director } = this.shell;
    return {
      ...request,
      element: visit.element,
      session,
      app,
      play: (level, options) => {
        if (!this.isOpen(visit)) return;
        director.play({ level, options });
        this.giver = visit;
        this.dismiss();
        app.send({ type: 'playOwnLevel' });
      },
      preview: (level, options, driver) => {
        if (visit !== this.visit) return;
        director.preview({ level, options }, driver);
        app.send({ type: 'preview' });
      },
      endPreview: () => {
        if (visit === this.visit) app.send({ type: 'back' });
      },
      setArgument: (argument) => {
        visit.argument = argument;
        this.onChange();
      },
      open: (name, next) => this.open(name, next),
      close: () => this.leave(visit),
    };
  }

  private onKey(event: KeyboardEvent): void {
    const tool = tools.find(({ key }) => key === event.code);
    const [target] = event.composedPath();
    const isTyping = target instanceof Element && target.matches('textarea, input:not([type=range], [type=checkbox])');
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (tool && !event.repeat && !event.defaultPrevented && !isTyping && !isShortcut && !this.coversGame)
      this.toggle(tool);
  }

  private onDrag(event: DragEvent): void {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    // Otherwise the browser leaves the game to show the file.
    event.preventDefault();
    if (event.type !== 'drop') return;
    droppedFiles(event.dataTransfer).then(
      (files) => this.deliver(files),
      (error: Error) => this.shell.notices.warn(`What was dropped could not be read. ${error.message}`),
    );
  }

  /** Files go to the open tool if it takes them, and otherwise open the tool that does. A page is never closed for them. */
  private deliver(files: readonly File[]): void {
    const { visit } = this;
    const tool = tools.find(({ takesFiles }) => takesFiles);
    if (files.length === 0) this.shell.notices.warn('There are no files in what was dropped.');
    else if (visit?.opened?.takeFiles) {
      if (visit.element.hidden) this.shell.app.send({ type: 'back' });
      visit.opened.takeFiles(files);
    } else if (tool && visit?.tool.kind !== 'page') this.open(tool.name, { files });
  }
}
