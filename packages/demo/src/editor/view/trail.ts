import type { Point } from '@surefoot/controller';
import type { Session } from '../../play/session.js';
import type { Pencil } from './pencil.js';

/** How many of the latest ticks are kept. */
const mostTicks = 1800;

/** Where the feet went in the last test play, so that a ledge can be put where the jump really ends. */
export class Trail {
  /** Undefined breaks the line, at a death or a restart. */
  private points: (Point | undefined)[] = [];
  stop = (): void => {};

  follow(session: Session): void {
    const { player, world } = session.game;
    let lastTick = 0;
    this.clear();
    this.stop = session.on('tick', () => {
      const isBreak = player.state === 'dead' || player.state === 'respawning' || world.tick < lastTick;
      lastTick = world.tick;
      if (this.points.push(isBreak ? undefined : { ...player.position }) > mostTicks) this.points.shift();
    });
  }

  /** For when the level changes, so that the path is no longer one that can be run. */
  clear(): void {
    this.stop();
    this.points = [];
  }

  draw(pencil: Pencil): void {
    const line: Point[] = [];
    for (const point of [...this.points, undefined]) {
      if (point) line.push(point);
      else if (line.length > 0) pencil.line(line.splice(0), '#fff8ea', true);
    }
  }
}
