import type { Character, Point } from '@surefoot/controller';
import type { Bitmap } from '../art/bitmap.js';
import { frameAt, pick } from '../art/noise.js';
import { hero } from '../art/sprites/hero.js';
import type { Pen } from './pen.js';
import { between } from './view.js';

/** A see-through runner, such as the best run so far. */
export interface Ghost {
  /** The middle of its feet on this tick, and on the one before. */
  readonly position: Point;
  readonly previous: Point;
}

/** The height of the body that the sprite was drawn for, in art pixels. */
const drawnHeight = 14;

/** A number from the tuning or the memory of an ability. */
const numberIn = (fields: object, name: string): number => (fields as Record<string, number>)[name] ?? 0;

function pictureOf(player: Character, size: number, seconds: number, secondsInState: number): Bitmap {
  const { state, position, velocity, facing, tuning, context } = player;
  const along = player.gravityDirection === 'left' || player.gravityDirection === 'right' ? 'y' : 'x';
  // Under a roof it stays low, whatever else it does.
  if (numberIn(context, 'lowHeight') > 0 && state !== 'crawl') return frameAt(hero.crouch, 0);
  switch (state) {
    case 'run':
      if (velocity[along] * facing < -tuning.runSpeed * 0.3) return frameAt(hero.skid, 0);
      // By distance, so that the hooves keep pace with the ground at any speed.
      return frameAt(hero.run, (position[along] * facing) / size / 7);
    case 'climb':
      return frameAt(hero.climb, (position.y + position.x) / size / 7);
    case 'crouch':
    case 'hang':
      return frameAt(hero[state], seconds * 2);
    case 'crawl':
      if (Math.abs(velocity[along]) > numberIn(tuning, 'crawlSpeed')) return frameAt(hero.slide, seconds * 12);
      return frameAt(hero.crawl, (position[along] * facing) / size / 5);
    case 'mantle':
      return pick(hero.mantle, Math.min(0.99, secondsInState / (numberIn(tuning, 'mantleTime') || 1)));
    case 'wallClimb': {
      const spent = numberIn(context, 'staminaUsed') / player.world.tickRate / numberIn(tuning, 'stamina');
      return frameAt(spent > 0.7 ? hero.weary : hero.wallClimb, spent > 0.7 ? seconds * 12 : position.y / size / 6);
    }
    case 'swim':
      return frameAt(hero.swim, seconds * (context.moveX || context.moveY ? 7 : 2.5));
    case 'glide':
      return frameAt(hero.glide, seconds * 6);
    case 'jump':
    case 'fall':
    case 'dead':
    case 'wallSlide':
    case 'dash':
      return frameAt(hero[state], seconds * 12);
    default:
      return frameAt(seconds % 3.2 > 3.05 ? hero.blink : hero.idle, seconds * 2);
  }
}

/** World pixels per pixel of the sprite: the level's grain, unless the body is much larger or smaller than that. */
function sizeFor(height: number, grain: number): number {
  const fitted = height / drawnHeight;
  return Math.abs(fitted / grain - 1) < 0.3 ? grain : fitted;
}

/** Draws the player by its state, squashed and stretched by its signals. */
export class HeroLook {
  /** Positive is tall and thin, negative is short and wide. */
  private stretch = 0;
  private state = '';
  private secondsInState = 0;

  constructor(private readonly player: Character) {
    player.on('jumped', () => void (this.stretch = 0.3));
    player.on('bounced', () => void (this.stretch = 0.45));
    player.on('bumped', () => void (this.stretch = -0.15));
    player.on('landed', ({ speed }) => void (this.stretch = -0.35 * Math.min(1, speed / player.tuning.jumpSpeed)));
  }

  advance(seconds: number): void {
    this.stretch = Math.abs(this.stretch) < 0.02 ? 0 : this.stretch * Math.exp(-13 * seconds);
    this.secondsInState = this.state === this.player.state ? this.secondsInState + seconds : 0;
    this.state = this.player.state;
  }

  draw(pen: Pen, alpha: number, seconds: number, calm: boolean): void {
    const { player } = this;
    const size = sizeFor(player.tuning.height, pen.view.grain);
    const scale = size / pen.view.grain;
    const picture = pictureOf(player, size, seconds, this.secondsInState);
    const feet = between(player.previous, player.position, alpha);
    const down = player.gravityDirection;
    // On a wall it looks out, the way that it will jump.
    const facing = player.facing * scale * (player.state === 'wallSlide' ? -1 : 1);

    if (player.state === 'dead') {
      const gone = Math.min(1, this.secondsInState / 0.45);
      const lifted = { x: feet.x, y: feet.y - (calm ? 0 : Math.sqrt(gone) * 14 * size) };
      pen.sprite(picture, lifted, { down, scaleX: facing, scaleY: scale, tint: 0xffc8c8, opacity: 1 - gone * gone });
    } else if (player.state === 'respawning') {
      const there = Math.min(1, 0.2 + this.secondsInState / 0.2);
      const [wide, tall] = calm ? [1, 1] : [there, 1.8 - there * 0.8];
      pen.sprite(picture, feet, { down, scaleX: facing * wide, scaleY: scale * tall, opacity: there });
    } else {
      const stretch = calm ? 0 : player.state === 'dash' ? -0.15 : this.stretch;
      if (player.state === 'dash' && !calm) this.drawStreak(pen, picture, feet, scale);
      pen.sprite(picture, feet, { down, scaleX: facing * (1 - stretch * 0.8), scaleY: scale * (1 + stretch) });
    }
  }

  private drawStreak(pen: Pen, picture: Bitmap, feet: Point, scale: number): void {
    const { velocity, facing, gravityDirection: down } = this.player;
    for (const echo of [3, 2, 1]) {
      const ago = Math.min(this.secondsInState, echo * 0.03);
      const at = { x: feet.x - velocity.x * ago, y: feet.y - velocity.y * ago };
      pen.sprite(picture, at, {
        down,
        scaleX: facing * scale,
        scaleY: scale,
        tint: 0x7ce4ff,
        opacity: 0.6 - echo * 0.15,
      });
    }
  }
}

/** Draws ghosts, which are only positions: the pose is read from how they move. */
export class GhostLook {
  private facing = 1;

  draw(pen: Pen, { position, previous }: Ghost, alpha: number): void {
    const [across, down] = [position.x - previous.x, position.y - previous.y];
    this.facing = Math.sign(across) || this.facing;
    const airborne = Math.abs(down) > Math.abs(across) + 0.5;
    const frames = airborne ? (down < 0 ? hero.jump : hero.fall) : across ? hero.run : hero.idle;
    const picture = frameAt(frames, (position.x * this.facing) / pen.view.grain / 7);
    pen.sprite(picture, between(previous, position, alpha), { scaleX: this.facing, tint: 0xb8e8ff, opacity: 0.45 });
  }
}
