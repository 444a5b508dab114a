import type { Point } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import type { Bitmap, Color } from '../art/bitmap.js';
import { pick } from '../art/noise.js';
import { particles } from '../art/sprites/particles.js';
import { type Moment, onMoments } from '../play/moments.js';
import { centred, type Pen } from './pen.js';

/** A handful of particles thrown from one place. Distances are in art pixels, times in seconds. */
interface Burst {
  readonly frames: readonly Bitmap[];
  /** Left out, the theme's dust. */
  readonly colors?: readonly Color[];
  readonly count: number;
  readonly life: number;
  /** How far they go sideways and up or down. Negative draws them inward. */
  readonly reach: Point;
  /** How far they drop over their life. Negative rises. */
  readonly fall?: number;
  /** Spaced evenly on a ring, not scattered. */
  readonly even?: boolean;
}

const still = { x: 0, y: 0 };
const ring = (color: Color): Burst => ({ frames: particles.ring, colors: [color], count: 1, life: 0.25, reach: still });
const dust = (count: number, x: number): Burst => ({
  frames: particles.puff,
  count,
  life: 0.32,
  reach: { x, y: 1 },
  fall: -4,
  even: true,
});
const sparks = (count: number, reach: number, ...colors: Color[]): Burst => ({
  frames: particles.spark,
  colors,
  count,
  life: 0.45,
  reach: { x: reach, y: reach },
  even: true,
});
const chips = (count: number, reach: number, ...colors: Color[]): Burst => ({
  frames: particles.chip,
  colors,
  count,
  life: 0.5 + reach / 60,
  reach: { x: reach, y: reach },
  fall: reach,
});

const bursts: Readonly<Record<Moment, readonly Burst[]>> = {
  jump: [dust(2, 7)],
  land: [dust(4, 12)],
  spring: [dust(4, 14), ring(0xffffff)],
  bump: [sparks(3, 7, 0xffffff)],
  dash: [ring(0x9cecff)],
  shoot: [],
  splash: [{ ...chips(12, 13, 0xdff6ff, 0x7cc8ff), life: 0.4, fall: -8 }],
  grip: [dust(2, 3)],
  powerup: [ring(0x7ce4ff), sparks(10, 22, 0x7ce4ff, 0xffffff)],
  ricochet: [sparks(4, 6, 0xffd23f)],
  death: [
    ring(0xffffff),
    { frames: particles.orb, colors: [0xfff8ea, 0xf0433f], count: 10, life: 0.55, reach: { x: 34, y: 34 }, even: true },
  ],
  respawn: [{ ...sparks(8, -22, 0xffffff, 0x9cecff), life: 0.3 }],
  coin: [sparks(5, 11, 0xffd23f, 0xfff6b8)],
  gem: [ring(0xff7ac0), sparks(10, 24, 0xff7ac0, 0xffffff)],
  key: [ring(0xffd23f), sparks(8, 18, 0xffd23f, 0xffffff)],
  door: [chips(16, 20, 0xbd7c45, 0xb4bfdc), dust(4, 12)],
  stomp: [dust(4, 12), sparks(5, 14, 0xffffff)],
  target: [ring(0xffffff), chips(12, 20, 0xf0433f, 0xffffff)],
  checkpoint: [sparks(8, 20, 0x5fe07a, 0xd6ffb8)],
  goal: [ring(0xffffff), chips(60, 56, 0xf0433f, 0xffd23f, 0x5fe07a, 0x7ce4ff, 0xffffff)],
};

interface Particle {
  readonly burst: Burst;
  readonly from: Point;
  readonly way: Point;
  readonly tint: Color;
  age: number;
}

/** Frames may stop while ticks go on; this keeps the list from growing without end. */
const mostParticles = 400;

/** Dust, sparks and the fade after a respawn. They only listen to the game, and are no part of its state. */
export class Effects {
  private live: Particle[] = [];
  private darkness = 0;

  constructor(game: Game, dustColor: Color) {
    onMoments(game, (moment, from) => {
      if (moment === 'respawn') this.darkness = 1;
      for (const burst of bursts[moment]) {
        for (let index = 0; index < burst.count && this.live.length < mostParticles; index++) {
          const angle = (burst.even ? index / burst.count : Math.random()) * 2 * Math.PI;
          const force = burst.even ? 1 : 0.3 + Math.random() * 0.7;
          const way = { x: Math.cos(angle) * burst.reach.x * force, y: Math.sin(angle) * burst.reach.y * force };
          this.live.push({ burst, from, way, tint: burst.colors?.[index % burst.colors.length] ?? dustColor, age: 0 });
        }
      }
    });
  }

  advance(seconds: number): void {
    for (const particle of this.live) particle.age += seconds;
    this.live = this.live.filter(({ age, burst }) => age < burst.life);
    this.darkness = Math.max(0, this.darkness - seconds * 5);
  }

  clear(): void {
    this.live = [];
    this.darkness = 0;
  }

  draw(pen: Pen): void {
    const { grain } = pen.view;
    for (const { burst, from, way, tint, age } of this.live) {
      const progress = age / burst.life;
      const out = burst.reach.x < 0 ? 1 - progress : 1 - (1 - progress) ** 3;
      const drop = (burst.fall ?? 0) * progress * progress;
      const at = { x: from.x + way.x * out * grain, y: from.y + (way.y * out + drop) * grain };
      pen.sprite(pick(burst.frames, progress), at, { anchor: centred, tint });
    }
    if (this.darkness > 0) pen.fill(pen.view, 0x14101f, this.darkness * 0.8);
  }
}
