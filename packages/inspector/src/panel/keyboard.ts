const TEXT = 'input[type=text], textarea';
/** Keys that games use to open and close their tools. */
const ALWAYS_THE_GAMES = /^(F\d+|Backquote)$/;
/** Keys that would change a closed list without showing its choices. */
const CHANGES_LIST = /^(Arrow\w+|Page\w+|Home|End|\S)$/;

/**
 * Decides who has the keyboard: the game, or the panel while the focus is in it. Tab brings the focus in until Escape
 * or a pick from a list. A pointer only borrows it, except in a text field and on a control marked `data-keys`.
 */
export class Keyboard {
  /** A pointer put the focus where it is. */
  private borrowed = false;
  /** Escape is down, and gives the keys back when it comes up, so that its repeats do not reach the game. */
  private leaving = false;
  /** What had the focus before, if the game may be listening on it. */
  private gameElement: HTMLElement | undefined;

  constructor(private readonly frame: HTMLElement) {
    frame.addEventListener('focusin', ({ relatedTarget: from }) => {
      if (from instanceof Node && frame.contains(from)) return;
      const listens = from instanceof HTMLElement && !from.matches('button, a, summary, input, select, textarea');
      this.gameElement = listens ? from : undefined;
    });
    frame.addEventListener('focusout', ({ relatedTarget: to }) => {
      if (to instanceof Node) this.closeMenus(to);
    });
    frame.addEventListener('pointerdown', ({ target }) => {
      this.borrowed = true;
      this.closeMenus(target as Node);
    });
    frame.addEventListener('mousedown', (event) => {
      // A clicked button does not take the focus, so the player can hold keys while stepping.
      if (!(event.target as Element).closest('button')) return;
      event.preventDefault();
      // Typed text must be applied before the button acts.
      if (this.focused?.matches(TEXT)) this.giveBack();
    });
    frame.addEventListener('click', ({ detail }) => {
      if (detail > 0 && !this.focused?.matches(`${TEXT}, [data-keys], select, details *`)) this.giveBack();
    });
    frame.addEventListener('change', ({ target }) => {
      const isDone = (target as Element).matches(this.borrowed ? 'select, [type=range]' : 'select');
      if (isDone && target === this.focused) this.giveBack();
    });
    frame.addEventListener('keydown', (event) => (this.leaving = event.key === 'Escape'), { capture: true });
    frame.addEventListener('keydown', (event) => this.onKey(event));
    frame.addEventListener('keyup', ({ key }) => {
      if (key === 'Escape' && this.leaving) this.giveBack();
      this.leaving = false;
    });
  }

  /** The game has begun to run, so what a pointer borrowed is wanted for playing. */
  onResume(): void {
    if (this.borrowed && !this.focused?.matches(TEXT)) this.giveBack();
  }

  /** A press anywhere else on the page. */
  onPointerOutside(): void {
    this.closeMenus();
    this.giveBack();
  }

  private get focused(): HTMLElement | null {
    return (this.frame.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
  }

  private giveBack(): void {
    const { focused } = this;
    // A dialog hides the game.
    if (!focused || focused.closest('dialog')) return;
    this.borrowed = false;
    focused.blur();
    this.gameElement?.focus({ preventScroll: true });
  }

  /** Returns whether one was open. */
  private closeMenus(except: Node | null = null): boolean {
    const menus = [...this.frame.querySelectorAll('details')].filter((menu) => menu.open && !menu.contains(except));
    for (const menu of menus) menu.open = false;
    return menus.length > 0;
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const { key } = event;
    if (ALWAYS_THE_GAMES.test(event.code) || event.ctrlKey || event.metaKey) return;
    // Releases are never stopped, so that no key is left stuck down.
    event.stopPropagation();
    if (key === 'Tab') this.borrowed = false;
    else if (key === 'Escape') this.onEscape(event);
    else if (target.matches(TEXT)) {
      if (key === 'Enter' && this.borrowed && !event.defaultPrevented) this.giveBack();
    } else if (this.borrowed && !event.defaultPrevented && !target.closest('dialog') && key !== 'Shift') {
      this.passToGame(event);
    } else if (target instanceof HTMLSelectElement && CHANGES_LIST.test(key) && 'showPicker' in target) {
      event.preventDefault();
      target.showPicker();
    }
  }

  /** Closes the innermost thing that is open. If there is none, the keys go back. */
  private onEscape(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const dialog = target.closest('dialog');
    event.preventDefault();
    if (dialog) dialog.dispatchEvent(new Event('cancel'));
    else if (this.closeMenus()) target.closest('details')?.querySelector('summary')?.focus();
    else return;
    this.leaving = this.borrowed;
  }

  /** A list that is closed with no pick, for one, sends no event, so the focus is still here when play goes on. */
  private passToGame(event: KeyboardEvent): void {
    event.preventDefault();
    this.closeMenus();
    this.giveBack();
    (document.activeElement ?? document.body).dispatchEvent(new KeyboardEvent(event.type, event));
  }
}
