/** Two presses this close, in ms and CSS px, are a double click even where the browser does not count them. */
const doubleClick = { time: 350, distance: 16 };
/** In ms: how long a screen ignores a kind of press, and how long after each one that it has ignored. */
const settling = { first: 700, again: 400 };

/** The presses that a new screen ignores at first: those that play a level, or all that choose. */
export type Wariness = 'play' | 'choose';

/** A pointer's press, as a `PointerEvent` gives it. */
type Place = Pick<PointerEvent, 'clientX' | 'clientY' | 'timeStamp'>;

/** Tells which presses were meant for the screen that has just gone. */
export class Strays {
  private readonly freshKeys = new Set<string>();
  private lastPress: Place | undefined;
  private hasChanged = false;
  private wariness: Wariness | undefined;
  private waryUntil = 0;

  /** Call it when what is under the player's fingers has changed. */
  arrive(wariness?: Wariness): void {
    this.freshKeys.clear();
    this.hasChanged = true;
    this.wariness = wariness;
    this.waryUntil = performance.now() + settling.first;
  }

  /** Whether a key has been held down since before the screen came. Call it for every `keydown`. */
  isHeldOver({ code, repeat }: KeyboardEvent): boolean {
    if (!repeat) this.freshKeys.add(code);
    return !this.freshKeys.has(code);
  }

  /** Whether the screen still ignores this kind of press. A player who hammers a button keeps it ignoring them. */
  isTooSoon(kind: Wariness): boolean {
    const now = performance.now();
    if (now >= this.waryUntil || (this.wariness !== kind && this.wariness !== 'choose')) return false;
    this.waryUntil = Math.max(this.waryUntil, now + settling.again);
    return true;
  }

  /** Call it for every `pointerdown`. It says whether the screen changed since the last one, and if this repeats it. */
  notePointer(press: Place): { hasChanged: boolean; repeats: boolean } {
    const { lastPress: last, hasChanged } = this;
    this.lastPress = press;
    this.hasChanged = false;
    const repeats =
      last !== undefined &&
      press.timeStamp - last.timeStamp < doubleClick.time &&
      Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) < doubleClick.distance;
    return { hasChanged, repeats };
  }
}
