/** What the browser's Back and Forward move through. */
export interface Places {
  /** How many steps back the first screen is. */
  depth(): number;
  /** The query for the present screen, given the one in the address bar. */
  address(old: string): string;
  back(): void;
  forward(query: string): void;
}

function depthOfEntry(): number | undefined {
  const depth = (history.state as { depth?: unknown } | null)?.depth;
  return typeof depth === 'number' ? depth : undefined;
}

/**
 * Keeps the address true, and keeps at least one history entry for each step back to the first screen.
 *
 * Entries are added on the way in, because browsers skip those that a page adds in answer to Back. The game's own Back
 * buttons leave them in place, because removing one takes time, and would race with the next press or a reload.
 */
export class BrowserHistory {
  /** That of the present entry. */
  private depth = depthOfEntry() ?? 0;
  private isMoving = false;
  /** In a frame, the history is the surrounding page's. */
  private readonly mayAddEntries = window.top === window;

  constructor(private readonly places: Places) {
    window.addEventListener('popstate', () => this.move(depthOfEntry()));
  }

  /** Call it whenever the screen may have changed. */
  update(): void {
    if (this.isMoving) return;
    const url = location.pathname + this.places.address(location.search) + location.hash;
    const wanted = this.mayAddEntries ? this.places.depth() : 0;
    try {
      if (depthOfEntry() === undefined || this.depth >= wanted) history.replaceState({ depth: this.depth }, '', url);
      for (; this.depth < wanted; this.depth++) history.pushState({ depth: this.depth + 1 }, '', url);
    } catch {
      // A sandboxed frame forbids it, and Safari limits how often. The next change of screen tries again.
    }
  }

  /** @param depth Undefined for an entry that the browser has just made, as for a `#fragment`. */
  private move(depth: number | undefined): void {
    const { places, depth: from } = this;
    this.depth = depth ?? from + 1;
    // Back from the first screen leaves the site, however many entries are left over.
    if (this.depth < from && places.depth() === 0) history.go(-this.depth - 1);
    this.isMoving = true;
    try {
      if (depth !== undefined && depth > from) places.forward(location.search);
      for (let step = this.depth; step < from; step++) places.back();
    } finally {
      this.isMoving = false;
    }
    this.update();
  }
}
