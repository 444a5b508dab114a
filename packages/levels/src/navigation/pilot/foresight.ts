import type { Character, Input, Saved } from '@surefoot/controller';

/** Tries inputs on a copy of a character, and leaves the character and its world as they are. */
export class Foresight {
  /** The copy that the last `begin` chose. */
  copy: Character;
  private character: Character | undefined;
  private saved: Saved<'character'> | undefined;
  private savedTwin: readonly [Saved<'world'>, Saved<'character'>] | undefined;
  private started = false;

  /** Both are like the character. `twin` has a world of its own, whose time can run on. */
  constructor(
    private readonly ghost: Character,
    private readonly twin: Character,
  ) {
    this.copy = ghost;
  }

  /** Tries will start from this character as it is now. */
  watch(character: Character): void {
    this.character = character;
    this.saved = this.savedTwin = undefined;
  }

  /** Begins a try. Where nothing moves the copy can share the character's world, which is far quicker. */
  begin(nearMovers: boolean): Character {
    const { ghost, twin } = this;
    const character = this.character!;
    // In the character's own world the copy would push real crates.
    const timed = nearMovers || character.world.hasSolidCharacters;
    this.started = false;
    if (!timed) ghost.load((this.saved ??= character.save()));
    else if (this.savedTwin) {
      twin.world.load(this.savedTwin[0]);
      twin.load(this.savedTwin[1]);
    } else {
      twin.world.restore(character.world.snapshot());
      twin.restore(character.snapshot());
      this.savedTwin = [twin.world.save(), twin.save()];
    }
    return (this.copy = timed ? twin : ghost);
  }

  /** False if the copy dies. The world has already made its step for the first tick. */
  step(input: Input): boolean {
    const { copy } = this;
    if (this.started && copy === this.twin) copy.world.step();
    this.started = true;
    copy.step(input);
    return copy.state !== 'dead';
  }
}
