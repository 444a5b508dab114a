/** More unread presses than this mean that the game is not running; replaying them all later would be a surprise. */
const maxUnread = 4;

/** One action between two ticks. It remembers presses, so that none is lost however short it was. */
export class Latch {
  /** The keys, buttons and fingers that hold it down. */
  private readonly holders = new Set<string>();
  private unread = 0;
  private lastRead = false;

  /** @param showsEveryPress Whether two presses need a tick of release between them. Directions do not. */
  constructor(private readonly showsEveryPress: boolean) {}

  press(holder: string): void {
    if (this.holders.size === 0) this.unread = this.showsEveryPress ? Math.min(this.unread + 1, maxUnread) : 1;
    this.holders.add(holder);
  }

  /** Holds it down with no new press. */
  keep(holder: string): void {
    this.holders.add(holder);
  }

  release(holder: string): void {
    this.holders.delete(holder);
  }

  /** Whether the action is down on this tick. */
  read(): boolean {
    if (this.unread === 0) {
      this.lastRead = this.holders.size > 0;
    } else if (this.lastRead && this.showsEveryPress) {
      this.lastRead = false;
    } else {
      this.unread--;
      this.lastRead = true;
    }
    return this.lastRead;
  }

  clear(): void {
    this.holders.clear();
    this.unread = 0;
  }
}
